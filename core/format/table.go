package format

import (
	"slices"

	"github.com/gramfold/gramfold/core/format/grammars"
	"github.com/gramfold/gramfold/core/format/machines"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
)

var (
	machineKinds   = []model.Kind{model.FSA, model.DFA, model.FST, model.Mealy}
	exchangedKinds = slices.Concat(machineKinds, []model.Kind{model.PFA})
)

// Formats is the table of kinds and formats. An entry with a saved form declares its
// kinds, and is their own text form. Any other is one more way to write some of them.
var Formats = []Format{
	{
		Name: "fsa", Title: "Finite automaton", Kinds: []model.Kind{model.FSA, model.DFA},
		read: withoutOptions(machines.ReadFinite), write: writer(sure(writeFinite)),
		saved: savedBy(saveFinite), noted: true,
		guide: Guide{
			"A transition a line, with commas between its symbols. ε or eps is an empty move.",
			"start q0\nfinal q1\nq0 a -> q0\nq0 b -> q1\n",
		},
	},
	{
		Name: "pfa", Title: "Probabilistic automaton", Kinds: []model.Kind{model.PFA},
		read: withoutOptions(machines.ReadPFA), write: writer(sure(machines.WritePFA)),
		saved: savedBy(saveStochastic), noted: true, classless: true,
		guide: Guide{
			"A number follows each symbol and each final state: counts, or probabilities that add up to 1 in a state.",
			"start q0\nq0 a 0.7 -> q0\nq0 b 0.3 -> q1\nfinal q1 1.0\n",
		},
	},
	{
		Name: "re", Title: "Regular expression", Kinds: []model.Kind{model.Regex},
		read: withOptions(grammars.ReadRegexWith), write: writer(sure(grammars.WriteRegex)),
		saved: savedBy(saveRegex), noted: true,
		guide: Guide{
			`| is “or”, * any number, + one or more, ? optional. Also [a-z], \d, {2,3}, ε and ∅.`,
			"(a|b)*abb\n",
		},
	},
	{
		Name: "ra", Title: "Recursive automaton", Kinds: []model.Kind{model.RA},
		read: withoutOptions(machines.ReadRA), write: writer(sure(machines.WriteRecursive)),
		saved: savedBy(saveRecursive), noted: true,
		guide: Guide{
			"An automaton with one start and one final state. The label <S> reads any string of the state S.",
			"start S\nfinal F\nS a -> A\nA <S> -> B\nA b -> F\nB b -> F\n",
		},
	},
	{
		Name: "mra", Title: "Mutually recursive automata", Kinds: []model.Kind{model.MRA},
		read: withoutOptions(machines.ReadMRA), write: writer(sure(machines.WriteRecursive)),
		saved: savedBy(saveRecursive), noted: true,
		guide: Guide{
			"Two recursive automata that share their states’ names, under the lines FA and BA.",
			"FA\nstart S\nfinal F\nT John -> F\nV loves -> T\n\nBA\nstart I\nfinal S\nI <T> -> N\nN <V> -> S\n",
		},
	},
	{
		Name: "cg", Title: "Categorial grammar", Kinds: []model.Kind{model.CG},
		read: withoutOptions(grammars.ReadCG), write: writer(grammars.WriteCG),
		saved: savedBy(saveCategorial), noted: true, classless: true,
		guide: Guide{
			`A word a line. A/B takes B on its right, B\A takes B on its left, and both give A. S is a sentence.`,
			"John: T\nruns: T\\S\nloves: (T\\S)/T\n",
		},
	},
	{
		Name: "cfg", Title: "Context-free grammar", Kinds: []model.Kind{model.CFG, model.PCFG},
		read: grammars.ReadAnyCFG, write: writer(sure(grammars.WriteCFG)),
		saved: savedBy(saveCFG), noted: true,
		guide: Guide{
			"A rule a line, with | between its choices. The first left side starts. EBNF is read too.",
			"S -> a S b | ε\n",
		},
	},
	{
		Name: "mcfg", Title: "Multiple context-free grammar", Kinds: []model.Kind{model.MCFG},
		read: withoutOptions(grammars.ReadMCFG), write: writer(sure(grammars.WriteMCFG)),
		saved: savedBy(saveMCFG), noted: true, classless: true,
		guide: Guide{
			"A rule builds the parts on its left from symbols and the variables on its right.",
			"S(x y) <- A(x, y)\nA(a x b, c y) <- A(x, y)\nA(ε, ε)\n",
		},
	},
	{
		Name: "cbfg", Title: "Contextual binary feature grammar", Kinds: []model.Kind{model.CBFG},
		read: readFeatures(model.CBFG), write: writer(sure(grammars.WriteFeatures)),
		saved: savedBy(saveFeatures), noted: true, classless: true,
		guide: Guide{
			"A string gets the features on the left if its two parts have those on the right.",
			"start S\n{A} -> a\n{B} -> b\n{S} -> {A} {B}\n{S} -> {A} {T}\n{T} -> {S} {B}\n",
		},
	},
	{
		Name: "dlg", Title: "Distributional lattice grammar", Kinds: []model.Kind{model.DLG},
		read: readFeatures(model.DLG), write: writer(sure(grammars.WriteFeatures)),
		saved: savedBy(saveFeatures), noted: true, classless: true,
		guide: Guide{
			"Each line gives the contexts that accept a string, or a product of two such as [a] [b].",
			"start _\n{_b} -> a\n{a_} -> b\n{_} -> [a] [b]\n",
		},
	},
	{
		Name: "pattern", Title: "Counts and copies", Kinds: []model.Kind{model.Pattern},
		read: withoutOptions(grammars.ReadPattern), write: writer(sure(grammars.WritePattern)),
		saved: savedBy(savePattern), noted: true, classless: true,
		guide: Guide{
			"Runs such as a^n and (ab)^(2n+1), or copies such as w and w^R. Conditions follow: m > n, w in {a, b}+.",
			"a^n b^n c^n, n >= 1\n",
		},
	},
	{
		Name: "fst", Title: "Transducer", Kinds: []model.Kind{model.FST, model.Mealy},
		read: withoutOptions(machines.ReadFST), write: writer(sure(machines.WriteFST)),
		saved: savedBy(saveTransducer), noted: true,
		guide: Guide{
			"The label a:bb reads a and writes bb. A first line “mealy” makes a Mealy machine, with labels a/x.",
			"start q0\nfinal q0\nq0 a:bb -> q0\nq0 b:a -> q0\n",
		},
	},
	{
		Name: "rules", Title: "Rewrite rules", Kinds: []model.Kind{model.Rewrite},
		read: withoutOptions(machines.ReadRewrite), write: writer(sure(machines.WriteRewrite)),
		saved: savedBy(saveRewrite), noted: true,
		guide: Guide{
			"A -> B / L _ R changes A to B between L and R. # is the edge, ε is nothing. The first rule that matches wins.",
			"vowel = [aeiou]\nε -> s / vowel y _ #\ny -> ies / _ #\nε -> s / _ #\nexcept man -> men\n",
		},
	},
	{
		Name: "regexp", Title: "Expression for Go, Python and JavaScript", Kinds: []model.Kind{model.Regex},
		read: withoutOptions(grammars.ReadRegexp), write: writer(grammars.WriteRegexp),
		guide: Guide{
			"As in Go, Python and JavaScript, for whole strings. Spaces and quotes are symbols.",
			`^\d+(\.\d{1,2})?$` + "\n",
		},
	},
	{
		Name: "ebnf", Title: "Grammar in EBNF", Kinds: []model.Kind{model.CFG, model.Regex},
		read: withOptions(grammars.ReadEBNF), write: grammars.WriteAsEBNF,
		guide: Guide{
			`Terminals go in quotes. The W3C’s * + ? and [a-z] are read, and so are ISO’s { } and [ ].`,
			`S ::= "a"* ("b" | "c" S "d")` + "\n",
		},
	},
	{
		Name: "pcfg", Title: "Grammar with probabilities", Kinds: []model.Kind{model.PCFG},
		read: withOptions(grammars.ReadPCFG), write: writer(sure(grammars.WriteCFG)),
		noted: true, classless: true,
		guide: Guide{
			"Each choice ends with its probability, as in NLTK. Those of one left side add up to 1.",
			"S -> 'a' S 'b' [0.6] | 'c' [0.4]\n",
		},
	},
	{
		Name: "dot", Title: "Graphviz automaton or transducer", Kinds: exchangedKinds,
		read: withoutOptions(machines.ReadDOT), write: sure(machines.WriteDOT),
		exchange: true,
		guide:    Guide{Syntax: "An arrow from __start0 marks the start, and a doublecircle is final."},
	},
	{
		Name: "att", Title: "OpenFst (AT&T) automaton or transducer", Kinds: exchangedKinds,
		read: withoutOptions(machines.ReadATT), write: machines.WriteATT,
		exchange: true,
		guide: Guide{
			Syntax: "A line is “from to input output”, or a final state alone. The first line’s state starts.",
		},
	},
	{
		Name: "jff", Title: "JFLAP automaton, grammar or expression",
		Kinds: []model.Kind{model.FSA, model.DFA, model.Mealy, model.CFG, model.Regex},
		read:  machines.ReadJFF, write: func(m model.Model) (string, error) { return machines.WriteJFF(m, nil) },
		exchange: true,
		guide:    Guide{Syntax: "The XML that JFLAP saves."},
	},
	{
		Name: "builtin", Title: "Built-in language", Kinds: []model.Kind{model.Builtin},
		read: withoutOptions(readBuiltin), write: writer(sure(writeBuiltin)),
		saved: savedBy(saveBuiltin),
	},
}

// The format "json" holds every kind of the table, so it is added once that is built.
func init() {
	Formats = append(Formats, Format{
		Name: "json", Title: "Saved model", Kinds: Kinds(),
		read: withoutOptions(ReadJSON), write: WriteJSON, exchange: true,
		guide: Guide{Syntax: "Any model, as Gramfold saves it."},
	})
}

// Kinds returns every kind of model.
func Kinds() (kinds []model.Kind) {
	for _, f := range Formats {
		if f.saved != nil {
			kinds = append(kinds, f.Kinds...)
		}
	}
	return kinds
}

// entryOf returns the entry that declares a kind, or the zero Format.
func entryOf(kind model.Kind) Format {
	for _, f := range Formats {
		if f.saved != nil && f.Holds(kind) {
			return f
		}
	}
	return Format{}
}

func writeFinite(a automaton.Acceptor) string { return machines.WriteFSA(a.NFA()) }

func readFeatures(kind model.Kind) reader {
	return func(text string, _ map[string]string) (model.Model, error) {
		return asModel(grammars.ReadFeatures(kind, text))
	}
}
