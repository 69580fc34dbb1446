package format_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/format/machines"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/compare"
)

func jff(kind, body string) string {
	return "<?xml version=\"1.0\" encoding=\"UTF-16\"?><structure>&#13;\r\n<type>" + kind + "</type>" + body +
		"</structure>"
}

func jffArc(kind, label string) string {
	return jff(kind,
		`<automaton><state id="0" name="p"><initial/></state><state id="7" name="q"><final/><output>y</output></state>
		<transition><from>0</from><to>7</to>`+label+`</transition><note><text>a note</text></note></automaton>`)
}

func TestJFLAPFilesRead(t *testing.T) {
	for _, c := range [][3]string{
		{jffArc("fa", "<read/>"), "", "start p|final q|p ε -> q"},
		{jffArc("fa", "<read>[a-c]</read>"), "", "start p|final q|p a, b, c -> q"},
		{jffArc("fa", "<read>,</read>"), "", `start p|final q|p "," -> q`},
		{jffArc("fa", "<read>a, b</read>"), "choice", "start p|final q|p a, b -> q"},
		{jffArc("fa", "<read>a,b</read>"), "string", `q2 "," -> q3`},
		{jffArc("fa", "<read>a,b</read>"), "", "line 3: the label “a,b” may be a choice"},
		{jffArc("mealy", "<read>a</read><transout>x</transout>"), "", "mealy|start p|p a/x -> q"},
		{jffArc("moore", "<read>a</read>"), "", "mealy|moore ε|start p|p a/y -> q"},
		{
			jff("grammar",
				"<production><left>T</left><right>aTb</right></production><production><left>T</left><right>λ</right></production>"),
			"", "T -> 'a' T 'b' |",
		},
		{jff("grammar", "<production><left>aS</left><right/></production>"), "", "not context-free"},
		{jff("re", "<expression>(a+!)*?</expression>"), "", `a*\?`},
		{jff("turing", ""), "", "of type “turing”"},
		{jff("fa", "<state id='0'/>"), "", "no start state"},
		{jff("fa", "<state>"), "", "line 2: the XML is damaged"},
		{"ab", "", "not a JFLAP file"},
	} {
		var got string
		if m, err := machines.ReadJFF(c[0], map[string]string{machines.LabelCommas: c[1]}); err != nil {
			got = err.Error()
		} else {
			got, _ = format.Write("", m)
		}
		got = strings.ReplaceAll(got, "\n", "|")
		if !strings.Contains(got, c[2]) {
			t.Errorf("%s\n got %s\nwant %s", c[0], got, c[2])
		}
	}
}

func checkJFLAPTrip(t interface{ Fatalf(string, ...any) }, m model.Model) {
	text, err := format.Write("jff", m)
	if err != nil {
		t.Fatalf("%v", err)
	}
	back, err := machines.ReadJFF(text, nil)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	result, err := compare.Languages(budget.New(budget.Unlimited, nil), m.(model.Language), back.(model.Language),
		compare.Options{MaxLength: 8})
	if err != nil || result.Witness != nil {
		t.Fatalf("another language (%v) came of\n%s", err, text)
	}
}

func TestJFLAPFilesKeepTheLanguage(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		if m := drawMachine(t, []string{"a", "<", "&", ",", " ", `"`, "é", "["}); m.Kind() != model.FST {
			checkJFLAPTrip(t, m)
		}
	})
	for _, c := range [][2]string{
		{"re", "(ab|c)+d?(e+)*"}, {"re", "a|∅"}, {"cfg", "Top -> '<' Top S |\nS -> '>'"}, {"cfg", "%start S\nA -> 'a'"},
	} {
		m, err := format.Read(c[0], c[1], nil)
		if err != nil {
			t.Fatal(err)
		}
		checkJFLAPTrip(t, m)
	}
}

func TestJFLAPRefusesWhatItCannotHold(t *testing.T) {
	for _, c := range [][2]string{
		{"fsa", "start p\nfinal p\np go -> p"}, {"fsa", "start p\nfinal p\np \"λ\" -> p"}, {"cfg", "S -> 'A'"}, {"re", `a\+`},
	} {
		m, _ := format.Read(c[0], c[1], nil)
		if _, err := format.Write("jff", m); err == nil || !strings.Contains(err.Error(), "cannot hold the symbol") {
			t.Errorf("%s gave %v", c[1], err)
		}
	}
}
