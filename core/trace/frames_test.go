package trace_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/gramfold/gramfold/core/draw"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/trace"
	"github.com/gramfold/gramfold/core/word"
)

var drawnCount = regexp.MustCompile(`×(\d+(–\d+)?)`)

// A picture reads strings by what a figure shows, as a person would.
type picture struct {
	nodes  map[string]draw.Node
	edges  map[string]draw.Edge
	labels map[string]*regexp.Regexp
	start  string
}

func pictureOf(l model.Language, options draw.Options) (picture, *draw.Figure) {
	f := must(draw.Model(nil, l, options))
	p := picture{nodes: map[string]draw.Node{}, edges: map[string]draw.Edge{}, labels: map[string]*regexp.Regexp{}}
	for _, n := range f.Nodes {
		p.nodes[n.ID] = n
		if n.Start {
			p.start = n.ID
		}
	}
	for _, e := range f.Edges {
		label := strings.NewReplacer(", ", "|", " ", "", "–", ",").Replace(drawnCount.ReplaceAllString(e.Label, "{$1}"))
		p.edges[e.ID], p.labels[e.ID] = e, regexp.MustCompile("^("+label+")$")
	}
	return p, f
}

// accepts finds, until nothing changes, the parts of text that lead from each state to the end of its frame.
func (p picture) accepts(text string) bool {
	type part struct {
		state    string
		from, to int
	}
	leads := map[part]bool{}
	for from := len(text); from >= 0; from-- {
		for id, n := range p.nodes {
			leads[part{id, from, from}] = n.Final
		}
		for grown := true; grown; {
			grown = false
			for id, e := range p.edges {
				for middle := from; middle <= len(text); middle++ {
					if !leads[part{e.Calls, from, middle}] && (e.Kind == draw.Call || !p.labels[id].MatchString(text[from:middle])) {
						continue
					}
					for to := middle; to <= len(text); to++ {
						if leads[part{e.To, middle, to}] && !leads[part{e.From, from, to}] {
							leads[part{e.From, from, to}], grown = true, true
						}
					}
				}
			}
		}
	}
	return leads[part{p.start, 0, len(text)}]
}

// follow checks that the steps of a run keep to the edges and their labels, and that the calls are the tree.
func (p picture) follow(t rapid.TB, text string, r trace.Reading, accepted bool) {
	check := func(ok bool, what string) {
		if !ok {
			t.Fatalf("%s on %q\n%+v\n%+v", what, text, r, p.edges)
		}
	}
	var stack []int
	here, left := r.Steps[0].State, 0 // The run left a state for the edge that it is on after so many symbols.
	check(here == p.start, "a wrong start")
	for i := 1; i < len(r.Steps); i++ {
		s := r.Steps[i]
		e, ok := p.edges[s.Edge]
		check(ok, "no edge for "+s.Text)
		switch {
		case e.Kind == draw.Word:
			check(e.From == here && s.Read == r.Steps[i-1].Read+1, "a wrong edge for "+s.Text)
			if s.State == "" {
				check(i+1 == len(r.Steps) && !accepted || r.Steps[i+1].Edge == s.Edge, "an edge is left half way")
				continue
			}
			check(s.State == e.To && p.labels[s.Edge].MatchString(text[left:s.Read]), "a wrong label for "+s.Text)
		case s.Call != nil:
			check(e.From == here && e.Calls == s.State, "a wrong call")
			check(r.Tree == nil || r.Tree[s.Node].Label == e.Label && r.Tree[s.Node].From == s.Read, "a call that is no node")
			stack = append(stack, i)
		default:
			check(r.Steps[stack[len(stack)-1]].Edge == s.Edge && p.nodes[here].Final && e.To == s.State, "a wrong return")
			check(r.Tree == nil || r.Tree[s.Node].To == s.Read, "a return inside a node")
			stack = stack[:len(stack)-1]
		}
		check(len(stack) == 0 && s.Open == 0 || stack[len(stack)-1] == s.Open, "a wrong stack")
		here, left = s.State, s.Read
	}
	check(!accepted || p.nodes[here].Final && len(stack) == 0 && left == len(text), "no acceptance at the end")
}

// checkPicture tries members, and strings near them, on the figure and on the model.
func checkPicture(t *rapid.T, l model.Language, members []string) {
	options := draw.Options{Full: rapid.IntRange(0, 4).Draw(t, "full") == 4}
	p, f := pictureOf(l, options)
	if f.Rules != nil {
		return
	}
	for _, member := range members {
		at := rapid.IntRange(0, len(member)).Draw(t, "at")
		for _, text := range []string{member, member[:at], member[:at] + member[max(at-1, 0):], member[:at] + "a"} {
			report := must(trace.Explain(nil, l, strings.Split(text, ""), nil, trace.Options{Draw: options, Count: 3}))
			if p.accepts(text) != report.Accepted {
				t.Fatalf("%q: the model says %v, and the figure does not\n%+v", text, report.Accepted, f)
			}
			for _, r := range report.Readings {
				p.follow(t, text, r, report.Accepted)
				if last := r.Steps[len(r.Steps)-1]; report.Stop != nil && last.Read != *report.Stop {
					t.Fatalf("%q stops at %d, and its run at %d", text, *report.Stop, last.Read)
				}
			}
			if len(report.Readings) == 0 && text == member {
				t.Fatalf("%q has no run", text)
			}
		}
	}
}

func TestFoldedExpressionsKeepTheirLanguageAndRuns(t *testing.T) {
	parts := [][]string{ // an expression, and some of its strings
		{`\d{3}`, "123"}, {`\d{1,3}`, "4", "45", "456"}, {`[a-f]{2,}`, "ab", "fade"}, {`[a-z][a-z]*`, "w", "com"},
		{`(com|org|co)`, "com", "org", "co"}, {`(www-)?`, "", "www-"}, {`-`, "-"}, {`(a|b){2}`, "ab"}, {`x{4,5}`, "xxxx"},
		{`(true|false)`, "true", "false"}, {`(\d\d:)*`, "", "12:34:"}, {`https?:`, "http:", "https:"},
	}
	rapid.Check(t, func(t *rapid.T) {
		text, member := "", ""
		for _, part := range rapid.SliceOfN(rapid.SampledFrom(parts), 1, 6).Draw(t, "parts") {
			text, member = text+part[0], member+rapid.SampledFrom(part[1:]).Draw(t, "member")
		}
		checkPicture(t, read("re", fmt.Sprintf(rapid.SampledFrom([]string{"%s", "(%s)*"}).Draw(t, "whole"), text)),
			[]string{member})
	})
}

func TestFramesKeepTheLanguageAndRuns(t *testing.T) {
	items := rapid.SampledFrom([]string{
		"S", "A", "B", `"a"`, `"b"`, `"abc"`, `""`, `[a-d]`, `[0-3] [0-3] [0-3]?`, `A*`, `("a" | B)+`, `("b" S)?`,
		`("a"* "b"?)*`, `("cab" | "dab")`,
	})
	rapid.Check(t, func(t *rapid.T) {
		text := "/* symbols: characters */\n"
		for _, name := range []string{"S", "A", "B"} {
			var rights []string
			for range rapid.IntRange(1, 3).Draw(t, "rules") {
				rights = append(rights, strings.Join(rapid.SliceOfN(items, 1, 3).Draw(t, "right"), " "))
			}
			text += name + " ::= " + strings.Join(rights, " | ") + "\n"
		}
		l := read("ebnf", text+`U ::= "u"`)
		var members []string
		must(0, l.Words(nil, 6, func(w word.Word) bool {
			members = append(members, strings.Join(l.Alphabet().Spell(w), ""))
			return len(members) < 40
		}))
		checkPicture(t, l, slices.Concat(members[:min(1, len(members))], members[max(0, len(members)-1):]))
	})
}

const list = `S ::= [0-9]+ | "nil" | "[" (S ("," S)*)? "]" | "<" E ">"` + "\n" + `E ::= ("a"*)*`

func TestARunThroughFrames(t *testing.T) {
	for text, want := range map[string][]string{
		"[12,nil]": {
			`Parse: [S "[" [S 1 2] , [S n i l] "]"]`, "  Start in S.", "  Read “[” and go to state 4.", "  Call S.",
			"    Read “1” and go to state 1.", "    Read “2” and go to state 1.", "  S is complete: return to state 5.",
			"  Read “,” and go to state 6.", "  Call S.", "    Read “n”.", "    Read “i”.",
			"    Read “l” and go to state 7.", "  S is complete: return to state 5.", "  Read “]” and go to state 7.",
		},
		"<>": { // By its helpers it has infinitely many parses, which all look like this.
			"Parse: [S < [E ε] >]", "  Start in S.", "  Read “<” and go to state 2.", "  Call E.",
			"  E is complete: return to state 3.", "  Read “>” and go to state 7.",
		},
		"[1,ni]": {
			`No sentence starts with “[1,ni]”. Expected “l”.`, "Piece: [S 1]", "Furthest run:", "  Start in S.",
			"  Read “[” and go to state 4.", "  Call S.", "    Read “1” and go to state 1.",
			"  S is complete: return to state 5.", "  Read “,” and go to state 6.", "  Call S.", "    Read “n”.",
			"    Read “i”.",
		},
	} {
		if diff := cmp.Diff(want, explain(read("ebnf", list), text, trace.Options{}).Lines()); diff != "" {
			t.Errorf("%s:\n%s", text, diff)
		}
	}
}

func TestWithNoFigureAParseIsADerivationWithNoHelpers(t *testing.T) {
	want := []string{
		`Parse: [S "[" [S 7] "]"]`, "  Use S → [ S ].", "  Read “[”.", "  Use S → 7.", "  Read “7”.", "  Read “]”.",
	}
	tooLarge := list
	for i := range 40 {
		tooLarge += fmt.Sprintf("\nN%d ::= \"n\"", i)
	}
	for text, options := range map[string]trace.Options{list: {Unseen: true}, tooLarge: {}} {
		if diff := cmp.Diff(want, explain(read("ebnf", text), "[7]", options).Lines()); diff != "" {
			t.Error(diff)
		}
	}
}

func TestARejectionNamesNoHiddenState(t *testing.T) {
	report := explain(read("re", `\d{4}-\d{2}-\d{2}`), "20-", trace.Options{})
	want := []string{
		"The expression cannot match symbol 3. Expected [0-9].", "Furthest run:", "  Start in state 0.", "  Read “2”.",
		"  Read “0”.",
	}
	if diff := cmp.Diff(want, report.Lines()); diff != "" {
		t.Error(diff)
	}
}
