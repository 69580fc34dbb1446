package draw_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/gramfold/gramfold/core/draw"
)

// edges writes each edge of a figure on a line, with a call's label in angle brackets and * on a final state.
func edges(f *draw.Figure) (lines []string) {
	names := map[string]string{}
	for _, n := range f.Nodes {
		names[n.ID] = n.Label
		if n.Final {
			names[n.ID] += "*"
		}
	}
	for _, e := range f.Edges {
		if e.Kind == draw.Call {
			e.Label = "<" + strings.TrimSuffix(names[e.Calls], "*") + ">"
		}
		lines = append(lines, names[e.From]+" "+e.Label+" "+names[e.To])
	}
	return lines
}

func checkEdges(t *testing.T, format, text string, options draw.Options, want string) *draw.Figure {
	t.Helper()
	f, err := figure(t, format, text, options)
	if err != nil {
		t.Fatal(text, err)
	}
	if diff := cmp.Diff(strings.Split(want, "; "), edges(f), cmpopts.SortSlices(strings.Compare)); diff != "" {
		t.Errorf("%s:\n%s", text, diff)
	}
	return f
}

func TestAGrammarHasAFrameForEachNamedNonterminal(t *testing.T) {
	for _, c := range []struct{ name, format, text, frames, want string }{
		{"nesting", "cfg", "S -> a b | a S b", "S", "S a 1; 1 b 3*; 1 <S> 2; 2 b 3*"},
		{"an empty rule, and a terminal like a name", "cfg", `S -> a S "S" | ε`, "S", "S* a 1; 1 <S> 2; 2 “S” 3*"},
		{
			"left recursion and a unit rule", "cfg", "E -> E + T | T\nT -> x", "E T",
			"E <E> 1; E <T> 3*; 1 + 2; 2 <T> 3*; T x 4*",
		},
		{"useless nonterminals", "cfg", "S -> a | B\nB -> B b\nU -> u", "S B U", "S a 1*; S <B> 1*; B <B> 2; 2 b 3*; U u 4*"},
		{
			"a list and a class", "ebnf", `S ::= [0-9]+ | "[" (S ("," S)*)? "]"`, "S",
			"S [0-9] 1*; 1* [0-9] 1*; S [ 2; 2 ] 5*; 2 <S> 3; 3 “,” 4; 4 <S> 3; 3 ] 5*",
		},
		{"a named class", "ebnf", "S ::= D+\nD ::= [0-9]", "S D", "S <D> 1*; 1* <D> 1*; D [0-9] 2*"},
		{
			"keywords that share letters", "ebnf", `V ::= "true" | "false" | "(" V ")" | [0-9]`, "V",
			"V [0-9], false, true 3*; V ( 1; 1 <V> 2; 2 ) 3*",
		},
		{
			"a keyword among names", "ebnf", `S ::= "sqrt(" S ")" | "cos(" S ")" | [a-z]+`, "S",
			"S [a-z] 1*; 1* [a-z] 1*; S cos(, sqrt( 2; 2 <S> 3; 3 ) 4*",
		},
		{"words", "cfg", "S -> 'if' 'not' S | 'go' | 'stop'", "S", "S go, stop 2*; S if not 1; 1 <S> 2*"},
		{
			"a person's numbered names", "cfg", "S -> S_1 | S_2\nS_1 -> a S_1 | b\nS_2 -> c | d", "S S_1 S_2",
			"S <S_1> 1*; S <S_2> 1*; S_1 a 2; S_1 b 3*; 2 <S_1> 3*; S_2 c, d 4*",
		},
		{
			"a name in brackets", "cfg", "S -> the [cat]\n[cat] -> cat | dog", "S [cat]",
			"S the 1; 1 <[cat]> 2*; [cat] cat, dog 3*",
		},
		{"an MCFG of dimension 1", "mcfg", "S(a x b) <- S(x)\nS(c)", "S", "S a 1; S c 3*; 1 <S> 2; 2 b 3*"},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := checkEdges(t, c.format, c.text, draw.Options{}, c.want)
			var frames []string
			for _, g := range f.Groups {
				frames = append(frames, g.Label)
			}
			if strings.Join(frames, " ") != c.frames || f.Title != "Recursive automaton" || !f.Nodes[0].Start {
				t.Errorf("%s with the frames %v", f.Title, frames)
			}
		})
	}
}

func TestFramesFollowTheOptions(t *testing.T) {
	const text = "S -> a b S | c"
	checkEdges(t, "cfg", text, draw.Options{}, "S ab 1; 1 <S> 2*; S c 2*")
	checkEdges(t, "cfg", text, draw.Options{Full: true}, "S a 1; 1 b 2; 2 <S> 3*; S c 3*")
	checkEdges(t, "cfg", text, draw.Options{Labels: draw.ByShortest}, "S ab ab; ab <S> c*; S c c*")
}

func TestWhatCallsNothingIsAFiniteAutomaton(t *testing.T) {
	for format, text := range map[string]string{"ebnf": `S ::= "a"+ "b"`, "cg": "a: S/S\nb: S"} {
		if f, err := figure(t, format, text, draw.Options{}); err != nil || f.Title != "Finite automaton" {
			t.Errorf("%s: %+v, %v", text, f, err)
		}
	}
}

func ladder(frames int) (text string) {
	for i := range frames {
		text += fmt.Sprintf("N%d -> a N%d b | c\n", i, (i+1)%frames)
	}
	return text
}

func TestALargeGrammarIsABoxOfRules(t *testing.T) {
	var calls []string
	for i := range 25 {
		calls = append(calls, fmt.Sprint("N", i))
	}
	for _, c := range []struct {
		name, format, text string
		framed             bool
	}{
		{"30 frames", "cfg", ladder(30), true},
		{"31 frames", "cfg", ladder(31), false},
		{"25 calls abreast", "cfg", "S -> " + strings.Join(calls, " | ") + "\n" + ladder(25), false},
		{"a class of 2,000 rules", "ebnf", "S ::= [#x4E00-#x55CF] S?", true},
		{"an exponential frame", "ebnf", `S ::= ("a"|"b")* "a" ` + strings.Repeat(`("a"|"b") `, 40), false},
	} {
		f, err := figure(t, c.format, c.text, draw.Options{})
		if err != nil || f.Frames != c.framed || (len(f.Rules) == 0) != c.framed {
			t.Errorf("%s: %.200v, %v", c.name, f, err)
		}
	}
}

func TestFramesStandInColumnsThatSuitTheScreen(t *testing.T) {
	for stacked, want := range map[bool]int{false: 3, true: 2} {
		f, err := figure(t, "cfg", ladder(6), draw.Options{Stacked: stacked})
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Count(f.DOT(), "cluster_column"); got != want {
			t.Errorf("stacked is %v: %d columns, want %d", stacked, got, want)
		}
	}
}

func TestALongExpressionIsFolded(t *testing.T) {
	for text, want := range map[string]string{
		`\d{4}-\d{2}-\d{2}`:           "0 [0-9]×4 1; 1 - 2; 2 [0-9]×2 3; 3 - 4; 4 [0-9]×2 5*",
		`\d{1,3}[a-z]{4}\.\d{2,}x{5}`: "0 [0-9]×1–3 1; 1 [a-z]×4 2; 2 . 3; 3 [0-9]×2 4; 4 [0-9] 4; 4 x×5 5*",
		`#[0-9a-f]{6}`:                "0 # 1; 1 [0-9a-f]×6 2*",
		`(a|b){9}`:                    "0 (a, b)×9 1*",
		`[a-z][a-z]*@(com|org|net)`:   "0 [a-z] 1; 1 [a-z] 1; 1 @com, @net, @org 2*",
		`(Jan|Jun|Jul|Mar|May)-\d`:    "0 Jan, Jul, Jun, Mar, May 1; 1 - 2; 2 [0-9] 3*",
		`(www\.)?[a-z][a-z]*\.com`:    "0 www. 1; 0 [a-z] 2; 1 [a-z] 2; 2 [a-z] 2; 2 .com 3*",
		`a×4 and so on`:               "0 “a×4andsoon” 1*",
		`(\d\d:){8}`: "0 [0-9]×2 : [0-9]×2 : [0-9]×2 : 1; 1 [0-9]×2 : [0-9]×2 : [0-9]×2 : 2; " +
			"2 [0-9]×2 : [0-9]×2 : 3*",
		`\d\d:\d`: "q0 [0-9] q1; q1 [0-9] q2; q2 : q3; q3 [0-9] q4*",
	} {
		checkEdges(t, "re", text, draw.Options{}, want)
	}
	f, err := figure(t, "re", `[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`, draw.Options{Full: true})
	if err != nil || len(f.Nodes) != 37 || f.Folded {
		t.Errorf("with every state: %+v, %v", f, err)
	}
}

func BenchmarkFrames(b *testing.B) {
	text := ladder(30)
	for b.Loop() {
		if f, err := figure(b, "cfg", text, draw.Options{}); err != nil || f.DOT() == "" {
			b.Fatal(err)
		}
	}
}
