package samples_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/gramfold/gramfold/core/format/samples"
	"github.com/gramfold/gramfold/core/word"
)

func readLog(name, text string, options map[string]string) (*samples.Log, error) {
	source, err := samples.NewSource(name, iotest.HalfReader(strings.NewReader(text)))
	if err != nil {
		return nil, err
	}
	return source.ReadLog(options, word.Notation{})
}

// logMeaning returns the lines of a log's cases, or its fault with the readings that it offers.
func logMeaning(name, text, settings string) string {
	options := map[string]string{}
	for setting := range strings.FieldsSeq(settings) {
		option, value, _ := strings.Cut(setting, "=")
		options[option] = value
	}
	log, err := readLog(name, text, options)
	if fault, ok := errors.AsType[*word.Error](err); ok {
		meaning := fmt.Sprint("line ", fault.Line)
		for _, reading := range fault.Readings {
			meaning += " " + reading.Option + "=" + reading.Value
		}
		return meaning
	} else if log == nil {
		return "no log"
	}
	var lines []string
	for _, line := range word.Lines(log.Text()) {
		lines = append(lines, line)
	}
	return strings.Join(lines[1:], " / ")
}

func packed(text string) string {
	var data bytes.Buffer
	w := gzip.NewWriter(&data)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return data.String()
}

func TestLogTables(t *testing.T) {
	const timed, plain = "case,activity,time\n", "case,activity\n1,a\n2,c\n1,b\n"
	for _, c := range [][3]string{
		{plain, "", "a b / c"},
		{packed(plain), "", "a b / c"},
		{plain + "Total,3\n", "", "a b / c"},
		{plain + "total,d\n", "", "a b / c / d"},
		{timed + "1,a,2024-01-01\nGrand total,1,\n", "", "a"},
		{"case,activity\n1,PAY\n1,pay\n2,pay\n2,a\n2,A\n", "", "pay pay / pay a A"},
		{"case,activity\n1,PAY\n1,pay\n", "capitals=keep", "PAY pay"},
		{packed(plain)[:30], "", "line 0"},
		{strings.ReplaceAll(plain, "\n", "\r"), "", "a b / c"},
		{"```csv\n" + plain + "```\n", "", "a b / c"},
		{"case,activity\n1,a\u00a0b\n1,a b\n", "", `"a b" "a b"`},
		{plain + plain, "", "a b a b / c c"},
		{"\uFEFFExport, March;\r\n;\r\nCASE ID;Event\r\n1; pay now \r\n;\r\n1;\"x;\"\"y\"\r\n", "", `"pay now" "x;\"y"`},
		{"trace\tevent\tnote\n1\t-\t\"two\nlines\"\n1\ta->b\t5\" disk\n", "", `"-" "a->b"`},
		{timed + "1,b,10\n1,c,10\n1,a,9\n", "", "a b c"},
		{timed + "1,a,999\n1,b,\"1,000\"\n", "", "line 3 time=none"},
		{timed + "1,b,1.000\n1,a,999\n", "", "line 2 time=none"},
		{timed + "1,b,999.000\n1,a,1.000\n", "", "a b"},
		{timed + "1,c,999\n1,a,1.125\n1,b,1.5\n", "", "a b c"},
		{timed + "1,b,10\n1,a,9\n", "time=none", "b a"},
		{timed + "1,b,2024-01-01T10:00Z\n1,a,2024-01-01T11:00+02:00\n", "", "a b"},
		{timed + "1,b,2024-01-01T10:00Z\n1,a,2024-01-01T11:00\n", "", "line 3 time=none"},
		{timed + "1,a,01/02/2024\n1,b,02/01/2024\n", "", "line 3 dates=day-first dates=month-first"},
		{timed + "1,a,01/02/2024\n1,b,02/01/2024\n", "dates=month-first", "a b"},
		{timed + "1,a,01/02/2024\n1,b,02/01/2024\n2,c,13/01/2024\n", "", "b a / c"},
		{timed + "1,b,01/03/24\n1,a,01/02/24\n", "", "a b"},
		{timed + "1,a,24-01-31\n1,b,24-02-01\n", "", "line 3 dates=day-first dates=year-first"},
		{timed + "1,a,13/01/2024\n1,b,01/13/2024\n", "", "line 3 time=none"},
		{timed + "1,a,Dec 31 23:00:00\n1,b,Jan 1 01:00:00\n", "", "line 2 time=none"},
		{timed + "1,a,1\n1,b,\n", "", "line 3 time=none"},
		{timed + "1,a,1\n1,b,2024-01-01\n", "", "line 3 time=none"},
		{timed + "1,a,1\n,b,2\n", "", "line 3"},
		{timed + "1,a,1\n1,,2\n", "", "line 3"},
		{timed + "1,a,1\n1,b\n", "", "line 3"},
		{timed + "1,a,1\n1,b,c,2\n", "", "line 3"},
		{timed + "1,a,1\n1,\"b,2\n1,\"c\",3\n", "", "line 3"},
		{timed + "1,a,1\n1,caf\xe9,2\n", "", "line 3"},
		{timed, "", "line 0"},
		{"case,activity,date,time\n1,b,2024-01-02,08:00\n1,a,2024-01-01,09:00\n", "", "a b"},
		{"session,event,seq\n1,b,10\n1,a,2\n", "", "a b"},
		{"case,activity,made,seen\n1,a,2024-01-02,2024-01-01\n", "", "line 1 time=made time=seen time=none"},
		{"who,what,when\nx,b,2024-01-02\nx,a,2024-01-01\n", "", "line 1 case=who case=what events=off"},
		{"who,what,when\nx,b,2024-01-02\nx,a,2024-01-01\n", "case=WHO", "line 1 activity=what"},
		{"who,what,when\nx,b,2024-01-02\nx,a,2024-01-01\n", "case=who activity=what", "a b"},
		{"x,b,2024-01-02\nx,a,2024-01-01\n", "case=1 activity=2", "a b"},
		{plain, "case=who", "line 1 case=case case=activity"},
		{"case,activity,lifecycle\n1,a,START\n1,a,complete\n", "", "a a"},
		{"case,activity,lifecycle\n1,a,START\n1,a,complete\n", "lifecycle=join", "a+start a+complete"},
		{"case,activity,lifecycle\n1,a,START\n1,a,complete\n", "lifecycle=complete", "a"},
		{"case,activity,label\n1,a,1\n1,b,\n2,c,no\n3,d,\n", "", "+ a b / - c / ? d"},
		{"case,activity,label\n1,a,1\n1,b,0\n", "", "line 3 case-label=none"},
		{"case,activity,anomaly\n1,a,1\n", "", "line 2 yes=reject yes=accept"},
		{"case,activity,anomaly\n1,a,1\n2,b,0\n", "yes=reject", "- a / + b"},
		{"case,activity,count\n1,a,3\n1,b,3\n", "", "a b ×3"},
		{"case,activity,count\n1,a,3\n1,b,2\n", "", "line 3 case-count=none"},
		{"variant,count\n\"pay now,ship\",3\ncancel,1\nTotal,4\n", "", `"pay now" ship ×3 / cancel`},
		{"Trace;Frequency\n('a, b', 'c');2\n('a',);1\n<a,c>;5\n", "", `"a, b" c ×2 / a / a c ×5`},
		{"case;activity;count\n1;a;1,200\n2;b;3,000\n", "", "line 2 case-count=none"},
		{"variant;count\na,b;30\na,c;1.000\n", "", "line 3 case-count=none"},
		{"variant;count\na,b;1 200\na,c;2'300\n", "", "line 2 case-count=none"},
		{"trace,count\na -> b c,2\n", "", `a "b c" ×2`},
		{"trace,count\nopen close,2\n", "", `open close ×2`},
		{"trace,count\na b,2\na,1\nb,many\n", "", "line 4 case-count=none"},
		{"trace,count\naab,2\n", "", "no log"},
		{"trace,label\na b,1\na b,1\n", "", "no log"},
		{"string,label,date\nab,1,2024-01-01\nba,0,2024-01-01\n", "", "no log"},
		{"lemma,form,case\nrex,regis,GEN\nrex,regi,DAT\n", "", "no log"},
		{plain, "events=off", "no log"},
	} {
		if got := logMeaning("log.csv", c[0], c[1]); got != c[2] {
			t.Errorf("%q with %q is %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

func TestLogsOfSteps(t *testing.T) {
	const rows, traces = "1,coin,ok\n2,button,none\n1,button,tea\n", "coin button -> ok tea / button -> none"
	const nouns = "case,input,output\ngenitive,talo,talon\ngenitive,kissa,kissan\ninessive,talo,talossa\n"
	var interleaved, want []string
	for i := range 600 {
		interleaved = append(interleaved, fmt.Sprintf("%d,a,%d\n", i%300, i/300))
		want = append(want, "a a -> 0 1")
	}
	for _, c := range [][3]string{
		{"case,input,output\n" + rows, "", traces},
		{"Trace,In,Out\n" + rows, "", traces},
		{"case,input,output\n1,ack,ACK\n1,Ack,ACK\n1,ack,ack\n", "", "ack ack ack -> ACK ACK ACK"},
		{"Export, March\nSession ID,Request,Response\n" + rows, "", traces},
		{"case,input,output\n" + strings.Join(interleaved, ""), "", strings.Join(want[:300], " / ")},
		{"case\tstep\tinput\toutput\nx\t10\tb\t1\nx\t9\ta\t0\n", "", "a b -> 0 1"},
		{"output;input;time;case\ny;b;2024-01-02;c\nx;a;2024-01-01;c\n", "", "a b -> x y"},
		{"case,input,output\n1,GET /,200 OK\n1,->,-\n", "", `"GET /" "->" -> "200 OK" "-"`},
		{"trace,input,output\n1,a,x\n2,b,y\n", "", "a -> x / b -> y"},
		{"case,input,output,count\n1,a,x,2\n1,a,y,2\n", "", "a a -> x y"},
		{"case,input,output\n" + rows, "response=none", "coin button / button"},
		{"case,input,output\n" + rows, "events=off", "no log"},
		{"case,action,output\n" + rows, "", "coin button / button"},
		{"case,action,output\n" + rows, "response=output", traces},
		{rows, "case=1 activity=2 response=3", traces},
		{"run,input,output\n" + rows + "2,coin,ok\n", "", "line 1 case=run events=off"},
		{"run,input,output\n" + rows, "case=run", traces},
		{"case,input,output\n1,a,x\n1,b,\n", "", "line 3"},
		{"case,input,output\n1,a,x\n1,b\n", "", "line 3"},
		{"case,input,output,label\n1,a,x,yes\n1,b,x,yes\n2,a,y,no\n", "", "line 4 case-label=none"},
		{"case,input,output\n1,cat,cats\n2,dog,dogs\n", "", "no log"},
		{"input,output\na,x\na,x\na,x\n", "", "no log"},
		{"input,output,tags\ngo,went,V;PST\ngo,goes,V;PRS\nbe,was,V;PST\nbe,is,V;PRS\n", "", "no log"},
		{nouns, "", "line 1 case=case events=off"},
		{nouns, "case=case", "talo kissa -> talon kissan / talo -> talossa"},
		{"<log><trace>" + xesEvent("a", `<string key="said" value="x"/>`) + "</trace></log>", "response=said", "a -> x"},
	} {
		if got := logMeaning("log.csv", c[0], c[1]); got != c[2] {
			t.Errorf("%q with %q is %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

func xesEvent(name, more string) string {
	return `<event><string key="concept:name" value="` + name + `"/>` + more + "</event>\n"
}

func TestXES(t *testing.T) {
	log := func(events string) string { return "<log>\n<trace>\n" + events + "</trace>\n</log>\n" }
	at := func(day string) string { return `<date key="time:timestamp" value="2024-01-` + day + `T00:00:00Z"/>` }
	late := log(xesEvent("b", at("02")) + xesEvent("a", at("01")))
	for _, c := range [][3]string{
		{late, "", "b a"},
		{packed(late), "time=time:timestamp", "a b"},
		{log(xesEvent("R&amp;D &#233; > 1", "") + "<!-- <event> -->"), "", `"R&D é > 1"`},
		{`<?xml version="1.0" encoding="ISO-8859-1"?>` + log(xesEvent("caf\xe9", "")), "", "café"},
		{log(xesEvent("a", `<list key="l"><string key="concept:name" value="inner"/></list>`)), "", "a"},
		{log("<event><string value = 'a' key='concept:name'></string></event></trace><trace/><trace>"), "", "a / ε / ε"},
		{log(`<boolean key="pdc:isPos" value="false"/>` + xesEvent("a", "")), "", "- a"},
		{log(`<event><string key="step" value="a"/></event>`), "", "line 3 activity=step"},
		{log(`<event><string key="step" value="a"/></event>`), "activity=step", "a"},
		{log(xesEvent("a", "") + "<event/>"), "", "line 4"},
		{log(xesEvent("a & b", "")), "", "line 3"},
		{log(xesEvent("a", "<list>")), "", "line 3"},
		{"<log>\n" + xesEvent("a", "") + "</log>", "", "line 2"},
		{"<log>\n<trace>\n" + xesEvent("a", ""), "", "line 3"},
		{"<html/>", "", "line 1"},
	} {
		if got := logMeaning("log.xes.gz", c[0], c[1]); got != c[2] {
			t.Errorf("%q with %q is %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

func TestALogRemembersItsColumns(t *testing.T) {
	const log = "Ticket no,what,when\nx,Close.,2\ny,open,1\nx,open,1\n"
	sample, err := samples.Read(log, "", map[string]string{"case": "Ticket no", "activity": "what", "time": "when"})
	if err != nil {
		t.Fatal(err)
	}
	n := sample.Alphabet.Notation()
	if back, _ := samples.CutNotation(samples.NotationLine(n)); back != n || !sample.Alphabet.Events() {
		t.Errorf("%+v reads back as %+v", n, back)
	}
	for _, text := range []string{log, "case,activity\n1,open\n1,Close.\n2,open\n", "open Close.\nopen\n"} {
		tests, err := samples.ReadTests(text, sample.Alphabet, nil)
		if err != nil || len(tests) != 2 || !slices.Equal(tests[0].Names, []string{"open", "Close."}) {
			t.Errorf("%q is %+v, %v", text, tests, err)
		}
	}
}

// FuzzLog checks that the text of any log reads back as its cases.
func FuzzLog(f *testing.F) {
	f.Add("case,activity,time\n1,\"a b\",01/02/03\n2,#,04/05/06 1:00\n1,×2,01/02/03\n3,ε,1/1/1\n4,FA(,1/1/1\n5,-x,1/1/1\n")
	f.Add("case,activity\n1,a/b\n1,c/d\n2,eps\n3,[x]\n4,in:\n4,x\n4,out:\n")
	f.Add("case,activity\n1,“a\n1,b”\n")
	f.Add("variant;count\n('a', 'b');2\n")
	f.Add("<log><trace>" + xesEvent("a&lt;", "") + "</trace><trace/></log>")
	f.Fuzz(func(t *testing.T, text string) {
		log, _ := readLog("log.csv", text, map[string]string{"case-label": "none"})
		if log == nil {
			return
		}
		tests, err := samples.ReadTests(log.Text(), word.NewAlphabet(log.Activities...), nil)
		if err != nil || len(tests) != len(log.Cases) {
			t.Fatalf("%q has %d tests for %d cases: %v", log.Text(), len(tests), len(log.Cases), err)
		}
		for i, c := range log.Cases {
			if !slices.EqualFunc(tests[i].Names, c.Trace, func(name string, s word.Symbol) bool {
				return name == log.Activities[s]
			}) {
				t.Errorf("case %d of %q is read as %q", i, log.Text(), tests[i].Names)
			}
		}
		if strings.Contains(log.Text(), "×") { // A count may be in the millions.
			return
		}
		sample, err := samples.Read(log.Variants(), "", nil)
		if err != nil || sample.Outputs != nil || sample.Alphabet.Len() != len(log.Activities) {
			t.Errorf("%q is %+v, %v", log.Variants(), sample, err)
		}
	})
}
