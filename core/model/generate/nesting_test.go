package generate_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/model/generate"
	"github.com/gramfold/gramfold/core/word"
)

const spacedJSON = `/* symbols: text */
S ::= ws V ws
V ::= str | [1-9] [0-9]* | "null" | "[" ws (V ws ("," ws V ws)*)? "]" | "{" ws (M ("," ws M)*)? "}"
M ::= str ws ":" ws V ws
str ::= '"' [a-zA-Z #x21#x23-#x40]* '"'
ws ::= [#x9#xA#xD#x20]*
`

func depthOf(value any) (depth int) {
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			depth = max(depth, depthOf(item))
		}
	case map[string]any:
		for _, item := range v {
			depth = max(depth, depthOf(item))
		}
	default:
		return 0
	}
	return depth + 1
}

func TestTokensLeaveRoomForNesting(t *testing.T) {
	all, report, err := members(read("ebnf", spacedJSON), 500, generate.Options{})
	if err != nil || report != (generate.Report{}) {
		t.Fatal(report, err)
	}
	nested, longest := 0, 0
	for _, m := range all {
		var value any
		if err := json.Unmarshal([]byte(m.Text()), &value); err != nil {
			t.Fatalf("%q: %v", m.Text(), err)
		}
		if longest = max(longest, len(m.Text())); depthOf(value) > 1 {
			nested++
		}
	}
	if nested < len(all)/5 || longest > 300 {
		t.Errorf("%d of %d members nest, and the longest has %d characters", nested, len(all), longest)
	}
}

func TestLinesHaveNoLineBreak(t *testing.T) {
	all, report, err := members(read("ebnf", spacedJSON), 200, generate.Options{Lines: true})
	if err != nil || report != (generate.Report{Unbroken: true}) {
		t.Fatal(report, err)
	}
	if i := slices.IndexFunc(all, func(m generate.Member) bool { return word.HasLineBreak(m.Text()) }); i >= 0 {
		t.Errorf("%q is no line", all[i].Text())
	}
	got, _ := lines(t, read("ebnf", "/* symbols: text */ S ::= 'a' #xA"), 1, generate.Options{Lines: true})
	if line := strings.Join(got, ""); line != `a\n` {
		t.Errorf("a member that needs its line break is shown as %q", line)
	}
}
