package core_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/draw"
	"github.com/gramfold/gramfold/core/export"
	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/model/compare"
	"github.com/gramfold/gramfold/core/model/convert"
	"github.com/gramfold/gramfold/core/model/generate"
	"github.com/gramfold/gramfold/core/trace"
)

// A kindSample is a model in its own form, and what should come of it.
type kindSample struct {
	text           string
	member, other  string // a string that it has, and one that it lacks, unless it has all
	title          string // of its figure
	convertsToSome bool   // to some other kind
}

var kindSamples = map[model.Kind]kindSample{
	model.FSA:   {"start p\nfinal q\np a -> p\np a -> q\nq b -> q", "aab", "ba", "Finite automaton", true},
	model.DFA:   {"start p\nfinal q\np a -> p\np b -> q", "aab", "ba", "Deterministic finite automaton", true},
	model.PFA:   {"start p\np a 7 -> p\np b 3 -> q\nfinal q 3", "aab", "ba", "Probabilistic automaton", true},
	model.Regex: {"(a|b)*abb", "aabb", "ba", "Minimal automaton of the expression", true},
	model.RA: {
		"start S\nfinal F\nS a -> A\nA <S> -> B\nA b -> F\nB b -> F", "aabb", "ba", "Recursive automaton", true,
	},
	model.MRA: {
		"FA\nstart S\nfinal F\nT a -> F\nV b -> T\n\nBA\nstart I\nfinal S\nI <T> -> N\nN <V> -> S",
		"aba", "ba", "Mutually recursive automata", true,
	},
	model.CG:   {"a: S/B, (S/B)/S\nb: B", "aabb", "ba", "Recursive automaton", true},
	model.CFG:  {"S -> a S b | ε", "aabb", "ba", "Recursive automaton", true},
	model.PCFG: {"S -> 'a' S 'b' [0.6] | [0.4]", "aabb", "ba", "Probabilistic context-free grammar", true},
	model.MCFG: {
		"S(x y) <- A(x, y)\nA(a x b, c y) <- A(x, y)\nA(ε, ε)", "aabbcc", "ba", "Multiple context-free grammar", false,
	},
	model.CBFG: {
		"start S\n{A} -> a\n{B} -> b\n{S} -> {A} {B}\n{S} -> {A} {T}\n{T} -> {S} {B}",
		"aabb", "ba", "Contextual binary feature grammar", false,
	},
	model.DLG:     {"start _\n{_b} -> a\n{a_} -> b\n{_} -> [a] [b]", "ab", "ba", "Concept lattice", false},
	model.FST:     {"start p\nfinal q\np a:xx -> p\np b:y -> q", "aab", "ba", "Subsequential transducer", false},
	model.Mealy:   {"mealy\nstart p\np a/x -> q\nq b/y -> p", "aba", "ba", "Mealy machine", true},
	model.Rewrite: {"y -> ies / [^aeiou] _ #\nε -> s / _ #", "fly", "fly", "Subsequential transducer", true},
	model.Pattern: {"a^n b^n c^n, n >= 1", "aabbcc", "ba", "Multiple context-free grammar", true},
	model.Builtin: {"mix", "cab", "ba", "Built-in language", false},
}

func TestEveryKindDoesEverything(t *testing.T) {
	for _, kind := range format.Kinds() {
		t.Run(string(kind), func(t *testing.T) {
			sample, ok := kindSamples[kind]
			if !ok {
				t.Fatal("this kind has no sample: add one to kindSamples")
			}
			m := read(t, format.Own(kind), sample.text)
			if m.Kind() != kind {
				t.Fatalf("the sample is of kind %s", m.Kind())
			}
			checkSaved(t, m)
			checkShown(t, m, sample)
			checkConverted(t, m, sample)
			checkExported(t, m)
			checkGenerated(t, m)
		})
	}
}

// A wrapped grammar is of a kind that no other package knows. It has capabilities only.
type wrapped struct {
	model.Language
	cfg.Source
	rules model.RuleSet
}

func (wrapped) Kind() model.Kind { return "wrapped" }
func (wrapped) Heading() string  { return "Wrapped grammar" }
func (w wrapped) NumRules() int  { return w.rules.NumRules() }

func (w wrapped) ListRules(terminal model.Speller, add func(left, right string)) {
	w.rules.ListRules(terminal, add)
}

func TestCapabilitiesSuffice(t *testing.T) {
	sample := kindSamples[model.CFG]
	g := read(t, "cfg", sample.text).(*cfg.Grammar)
	m := wrapped{g, g, g}
	checkShown(t, m, sample)
	checkConverted(t, m, sample)
	checkGenerated(t, m)
	text, err := export.Text(nil, m, "ebnf", export.Options{})
	if err != nil {
		t.Fatal(err)
	}
	checkSame(t, "as .ebnf", m, read(t, "ebnf", text))
}

func read(t *testing.T, name, text string) model.Language {
	t.Helper()
	m, err := format.Read(name, text, nil)
	if err != nil {
		t.Fatalf("reading .%s: %v\n%s", name, err, text)
	}
	return m.(model.Language)
}

var quickly = compare.Options{Work: 1 << 18}

func checkSame(t *testing.T, what string, m, other model.Language) {
	t.Helper()
	if result, err := compare.Languages(nil, m, other, quickly); err != nil || result.Witness != nil {
		t.Errorf("%s it differs: %+v, %v", what, result.Witness, err)
	}
}

func checkSaved(t *testing.T, m model.Language) {
	saved := must(format.WriteJSON(m))
	back := read(t, "json", saved)
	if again := must(format.WriteJSON(back)); again != saved {
		t.Errorf("saved as %s, and then as %s", saved, again)
	}
	checkSame(t, "once saved", m, back)
	if unpacked := must(format.WriteJSON(read(t, "json", must(format.Pack(m))))); unpacked != saved {
		t.Errorf("saved as %s, and once packed as %s", saved, unpacked)
	}
}

// checkShown draws m, traces two strings, and tells it from a model with other symbols.
func checkShown(t *testing.T, m model.Language, sample kindSample) {
	figure, err := draw.Model(nil, m, draw.Options{})
	if err != nil || figure.Title != sample.title || len(figure.Nodes)+len(figure.Rules) == 0 {
		t.Errorf("drawn as %+v, %v", figure, err)
	}
	for _, text := range []string{sample.member, sample.other} {
		report, err := trace.Explain(nil, m, m.Alphabet().Spell(m.Alphabet().Read(text)), nil, trace.Options{})
		if err != nil || report.Accepted != (text == sample.member) || !report.Accepted && report.Reason == "" {
			t.Errorf("%s is traced as %+v, %v", text, report, err)
		}
	}
	unlike := read(t, "re", "z")
	if _, outputs := m.(model.Transduction); outputs {
		unlike = read(t, "fst", "start p\nfinal p\np z:z -> p")
	}
	if result, err := compare.Languages(nil, m, unlike, quickly); err != nil || result.Witness == nil {
		t.Errorf("no difference from another language: %v", err)
	}
}

func checkConverted(t *testing.T, m model.Language, sample kindSample) {
	some := false
	for _, name := range convert.Targets() {
		kind := model.Kind(name)
		converted, err := convert.As(nil, m, kind, convert.Options{})
		if _, refused := errors.AsType[*convert.Refusal](err); refused && !slices.Contains(convert.Kinds(m), kind) {
			continue
		}
		if err != nil || converted.Kind() != kind {
			t.Fatalf("as %s it is %v, %v", kind, converted, err)
		}
		some = some || kind != m.Kind()
		checkSame(t, "as "+name, m, converted.(model.Language))
	}
	if some != sample.convertsToSome {
		t.Errorf("it converts to another kind: %v", some)
	}
}

// checkGenerated asks m for random members, which must be accepted, and differ until it has no more.
func checkGenerated(t *testing.T, m model.Language) {
	const n = 20
	lines := map[string]bool{}
	report, err := generate.Members(nil, m, n, generate.Options{}, func(member generate.Member) bool {
		lines[member.Line()] = true
		if !must(m.Accepts(nil, m.Alphabet().Word(member.Names()...))) {
			t.Errorf("it generates %s, and rejects it", member.Line())
		}
		return true
	})
	if _, drawn := m.(model.Probabilistic); drawn && err == nil && len(lines) > 1 { // A true sample repeats.
		return
	}
	if err != nil || len(lines) != n-report.Repeats || report.Repeats > 0 && !report.Whole {
		t.Errorf("it generates %d distinct members of %d: %v", len(lines), n, err)
	}
}

// checkExported writes m in each format that suits it, and reads back what can be read.
func checkExported(t *testing.T, m model.Language) {
	for _, name := range export.Names() {
		picture := name == export.GV || name == "dot" && export.IsPicture(m)
		text, err := export.Text(budget.New(1<<24, nil), m, name, export.Options{})
		switch {
		case !picture && !export.Suits(name, m, convert.Kinds(m)):
		case err != nil || text == "":
			t.Errorf("as .%s it is %q, %v", name, text, err)
		case !picture && name != export.CCG:
			checkSame(t, "as ."+name, m, read(t, name, text))
		}
	}
}
