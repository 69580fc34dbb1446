package probing_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/teacher"
)

// A language is a problem, with members that are no seeds.
type language struct {
	name           string
	valid          func(string) bool
	seeds, heldOut []string
	// queries is about twice what the learner asks.
	queries int
}

func (l language) problem() problem { return problem{valid: l.valid, seeds: l.seeds, more: ascii} }

var languages = []language{
	{
		name: "json", valid: isJSON, queries: 2000,
		seeds: []string{`{"a": [1, -2.5, true], "b": null}`, `[]`, `[{}, "x\n", false]`, `{"k": {"n": 30}}`, `7`},
		heldOut: []string{
			`[[[[]]],{"":{"x y":[null]}}]`, "{\n\t\"a\" : 1.5e-3 ,\"b\":\"\\u00e9\\\"\"\n}\n", `-0`, `[0.0, -0.5]`, `"a"`,
		},
	},
	{
		name: "arithmetic", valid: descending((*descent).sum), queries: 1400,
		seeds:   []string{"1 + 2 * x", "(a - 40) / b", "max(n, 3)", "-f()", "sin(t + 1) * 2"},
		heldOut: []string{"((((7))))", "g(h(1,2,3),-(x),k())", "a*b*c-d/ 100", "--x", "1 - -f(-1)"},
	},
	{
		name: "go expressions", valid: isGoExpression, queries: 2800,
		seeds:   []string{"a + b*2", `f(x, "s")`, "items[i].name", "!(p && q) || n == 10", "-g()"},
		heldOut: []string{`f(g(h("x y")), a[b[0]], 3)`, "a.b.c(d)[1]", "!!ok", "(x+y)*(y+z) == z && w"},
	},
	{
		name: "statements", valid: descending((*descent).block), queries: 3000,
		seeds: []string{
			"x := 1", "skip; y := x + 2", "if x < 3 then y := 0 else skip end", "while not n = 0 do n := n - 1; skip end",
			"if a = b and b < c then z := (a + b) * c end; w := 5",
		},
		heldOut: []string{
			"if a < 1 then skip; b := 2; skip else q := 2; r := 3 end; if c = 3 then skip end",
			"while i < 9 and not not j = i * 2 and k < i do k := k + 1 end; skip",
			"total:=((1));\nskip",
		},
	},
	{
		name: "markup", valid: isXML, queries: 1500,
		seeds: []string{`<a/>`, `<p>some text</p>`, `<p id="x" lang="y"><b k="z">bold</b> and <a/></p>`, `<b><p></p></b>`},
		heldOut: []string{
			`<p><p><p><b>deep, (very)</b></p></p> 1 &lt; 2</p>`, `<b k="1 2" l="" m="3"><a/><a/><a/></b>`, "<p >\n</p>",
		},
	},
	{
		name: "s-expressions", valid: descending((*descent).sExpression), queries: 1600,
		seeds:   []string{"(add 1 20)", "()", "(define (f x) '(x y))", "nil"},
		heldOut: []string{"((((a)) b) () 3)", "''x", "(a\n\t(b 'c)\n)", "42"},
	},
	{
		name: "settings", valid: matches(`(?:(?:[a-z_]+ *= *(?:\d+|"[^"\n]*"))? *(?:#[^\n]*)?\n)*`), queries: 1000,
		seeds:   []string{"port = 80\n", "name = \"web one\"\n# about\n\nmax_size=3 # why\n", "a = 1\nb = \"\"\n"},
		heldOut: []string{"x=\"a # b\"\n#\n# (two\n\n\ny   =  007\nz = 1#c\n", "k = 1\nl = 2\nm = 3\nn = 4\n"},
	},
	{
		name: "dates", valid: isTime, queries: 750,
		seeds:   []string{"2024-02-15 23:59", "1987-11-05 00:10", "2001-07-28 12:00"},
		heldOut: []string{"1900-01-01 00:00", "2099-12-28 23:59", "0476-09-04 07:30"},
	},
	{
		name: "customary keyword", queries: 1200,
		valid:   matches(`(?:set [a-z]+ to (?:true|false|\d+);|show [a-z]+(?:, [a-z]+)*;|\n)+`),
		seeds:   []string{"set debug to true;\n", "show x, y;\nset n to 12;\n", "show all;"},
		heldOut: []string{"set quiet to false;\nshow a, b, c, d;\n\nset z to 0;"},
	},
	{
		name: "keywords that end a group", queries: 1500,
		valid:   matches(`(?:(?:(?:unsigned|long|int) +)+[a-z]+ *; *)+`),
		seeds:   []string{"int a;", "unsigned long b;", "unsigned long cd; int e;", "int f; unsigned long gh;"},
		heldOut: []string{"unsigned long x; unsigned long yz;"},
	},
	{
		name: "indented blocks", queries: 2000, valid: isOutline,
		seeds:   []string{"a\n", "b:\n  c\n", "d:\n  e:\n    f\n  g\nh\n"},
		heldOut: []string{"a:\n  b:\n    c:\n      d\n      e\n  f:\n    g\nh\ni\n"},
	},
	{
		name: "calls", queries: 1100,
		valid: parserOf(typed(`
			calls ::= (name "(" (value ("," value)*)? ")" ";")+
			value ::= name | [0-9]+ | "{" calls "}"
			name ::= [a-z]+`)),
		seeds:   []string{"go();", "put(x,12);stop();", "each(list,{show(it);});"},
		heldOut: []string{"a({b({c(1,2,3);d();});},{e(f);});"},
	},
}

func TestLanguages(t *testing.T) {
	for _, l := range languages {
		t.Run(l.name, func(t *testing.T) {
			o := run(t, l.problem().task())
			t.Logf("%d queries", o.queries)
			o.checkRecall(t, l.valid, l.heldOut)
			o.checkPrecision(t, l.valid)
			if o.queries >= l.queries {
				t.Errorf("%d queries, want fewer than %d", o.queries, l.queries)
			}
		})
	}
}

// A typed target has an open alphabet if it has a class such as [^"].
func TestTypedTargets(t *testing.T) {
	for _, c := range []struct {
		name, rules    string
		seeds, heldOut []string
	}{
		{
			"json", `
			value ::= "{" (pair ("," pair)*)? "}" | "[" (value ("," value)*)? "]" | string | number | "true" | "null"
			pair ::= string ":" value
			string ::= '"' [^"]* '"'
			number ::= "-"? ("0" | [1-9] [0-9]*) ("." [0-9]+)?`,
			[]string{`{"a":[1,-23],"b":true}`, `[]`, `[{},"x y",null]`},
			[]string{`-0`, `0.0`, `[-0.50,0]`, `{"größe":"日本 (1"}`},
		},
		{
			"strings of letters", `
			list ::= "[" (item ("," item)*)? "]"
			item ::= list | [0-9]+ | '"' [a-z]* '"'`,
			[]string{`["ab",12]`, `[[],"c"]`},
			[]string{`["",["xyz","longer"],3]`},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			target := typed(c.rules)
			a := target.Alphabet()
			if a.IsOpen() {
				a = a.Union(problem{more: ascii}.task().Sample.Alphabet)
			}
			o := run(t, learn.Task{Sample: sampleOf(a, c.seeds, nil), Teacher: teacher.Of(target, a)})
			o.checkRecall(t, parserOf(target), c.heldOut)
			o.checkPrecision(t, parserOf(target))
		})
	}
}

func TestTinyGrammarsReadWell(t *testing.T) {
	for _, c := range []struct {
		problem
		want string
	}{
		{
			problem{valid: matches(`[0-9]+(?:,[0-9]+)*`), seeds: []string{"1,20,3"}, more: ascii},
			"input ::= integer (\",\" integer)*\ninteger ::= [0-9]+\n",
		},
		{
			problem{valid: parserOf(typed(`s ::= "x" | "(" s ")"`)), seeds: []string{"x", "((x))"}},
			"input ::= \"x\" | \"(\" input \")\"\n",
		},
	} {
		if got := run(t, c.task()).ebnf; got != c.want {
			t.Errorf("from %q, got\n%swant\n%s", c.seeds, got, c.want)
		}
	}
}

// Random members would seldom show that two of many keywords do not go together.
func TestCounterExamplesAreRejected(t *testing.T) {
	list := matches(`(?:(?:get|put|cut|run|add|mix) (?:red|tan|sky|ash|jet|ivy);)+`)
	p := problem{
		valid:   func(text string) bool { return list(text) && !strings.Contains(text, "cut sky;mix red") },
		seeds:   []string{"get red;put tan;", "cut sky;run ash;", "add jet;mix ivy;", "mix red;"},
		counter: []string{"cut sky;mix red;", "get;", ""},
	}
	o := run(t, p.task())
	if i := slices.IndexFunc(p.counter, o.derives); i >= 0 {
		t.Errorf("%q is derived by\n%s", p.counter[i], o.ebnf)
	}
	o.checkRecall(t, p.valid, []string{"get ivy;put sky;add red;"})
}

func TestOneWrongAnswerInAThousand(t *testing.T) {
	for _, l := range languages[:2] {
		for seed := range uint64(5) {
			t.Run(l.name, func(t *testing.T) {
				p, calls := l.problem(), rand.New(rand.NewPCG(seed, 1)).IntN(1000)
				p.valid = func(text string) bool {
					calls++
					return l.valid(text) != (calls%1000 == 0)
				}
				o := run(t, p.task())
				o.checkRecall(t, l.valid, l.heldOut)
				o.checkPrecision(t, l.valid)
			})
		}
	}
}
