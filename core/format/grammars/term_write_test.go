package grammars_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/format/grammars"
)

func TestGroupsAreCounted(t *testing.T) {
	for text, want := range map[string][2]string{
		`(\d{1,3}\.){3}\d{1,3}`: {`^(?:[0-9]{1,3}\.){3}[0-9]{1,3}$`, ""},
		`ab(ab)*`:               {`^(?:ab)+$`, `S ::= ("a" "b")+`},
		`x(ab|ε)\d{2,3}`:        {`^x(?:ab)?[0-9]{2,3}$`, `S ::= "x" ("a" "b")? [0-9] [0-9] [0-9]?`},
		`\d\d\d*`:               {`^[0-9]{2,}$`, `S ::= [0-9] [0-9]+`},
	} {
		e, _ := grammars.ReadRegex(text)
		if got, _ := grammars.WriteRegexp(e); got != want[0]+"\n" {
			t.Errorf("%s is written %s, want %s", text, got, want[0])
		}
		if got, _ := grammars.WriteAsEBNF(e); want[1] != "" && got != want[1]+"\n" {
			t.Errorf("%s is written %s, want %s", text, got, want[1])
		}
	}
}

func TestCountsStayWithinTheLimitOfGo(t *testing.T) {
	for text, member := range map[string]string{
		`(\d{50}){50}`:     strings.Repeat("7", 2500),
		`(\d{40}-){40}`:    strings.Repeat(strings.Repeat("7", 40)+"-", 40),
		`(\d{2}x{30}){50}`: strings.Repeat("77"+strings.Repeat("x", 30), 50),
	} {
		e, _ := grammars.ReadRegex(text)
		written, _ := grammars.WriteRegexp(e)
		pattern, err := regexp.Compile(strings.TrimSpace(written))
		if err != nil || !pattern.MatchString(member) || pattern.MatchString(member[1:]) {
			t.Errorf("%s is written %s (%v)", text, written, err)
		}
	}
}

func TestEBNFKeepsItsListsAndItsUnusedRules(t *testing.T) {
	for _, text := range []string{
		"E ::= T ((\"*\" | \"+\") T)*\nT ::= [0-9]+ | \"(\" E? \")\"\n",
		"S ::= \"a\" S | \"\"\nSpare ::= \"b\"\n",
	} {
		g, _ := grammars.ReadEBNF(text, nil)
		if got, err := grammars.WriteEBNF(g); got != text {
			t.Errorf("%s is written %s (%v)", text, got, err)
		}
	}
}
