package grammars

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/word"
)

// WriteCFG writes a grammar so that [ReadCFG] gives the same rules and start
// symbol. Terminals are quoted and ε is an empty alternative, so NLTK reads it
// too, unless a name is one that NLTK cannot hold or the alphabet is open, which
// takes a class such as [^a]. Weights are written, and labels are not.
func WriteCFG(s cfg.Source) string { return writeCFG(plainOf(s)) }

func writeCFG(g *cfg.Grammar, weights func(cfg.Symbol) []float64) string {
	w := newCFGWriter(g)
	w.weights = weights
	if len(g.RulesOf(g.Start())) == 0 {
		w.WriteString("%start " + w.nonterminal(g.Start()) + "\n")
	}
	for _, a := range startFirst(g) {
		w.rulesOf(a)
	}
	return w.String()
}

func startFirst(g *cfg.Grammar) []cfg.Symbol {
	order := []cfg.Symbol{g.Start()}
	for a := range cfg.Symbol(g.Len()) {
		if a != g.Start() {
			order = append(order, a)
		}
	}
	return order
}

// splitLetters parts the rules of a into the terminals that it derives alone, and the others. It
// does so if there are at least so many of the first, or the other symbol is among them.
func splitLetters(g *cfg.Grammar, a cfg.Symbol, least int) (letters word.Word, others []cfg.Rule) {
	for _, rule := range g.RulesOf(a) {
		if len(rule.Right) == 1 && rule.Right[0].IsTerminal() {
			letters = append(letters, rule.Right[0].Letter())
		} else {
			others = append(others, rule)
		}
	}
	if len(letters) < least && !slices.Contains(letters, g.Alphabet().Other()) {
		return nil, g.RulesOf(a)
	}
	return letters, others
}

type cfgWriter struct {
	strings.Builder
	grammar   *cfg.Grammar
	weights   func(cfg.Symbol) []float64 // or nil
	terminals []string                   // as written
	spellings map[string]bool            // the keys of the nonterminals that have rules
	signs     bool                       // some name has a sign that the reader makes plain outside quotes
	nltk      bool                       // the reader will meet single quotes
}

func newCFGWriter(g *cfg.Grammar) *cfgWriter {
	w := &cfgWriter{grammar: g, spellings: map[string]bool{}}
	// A double quote inside single ones hides from word.Lines which text is
	// quoted, and that matters if there is a sign that it would replace.
	w.signs = slices.ContainsFunc(slices.Concat(g.Alphabet().Names(), nonterminalNames(g)), word.HasTypesetSign)
	for _, name := range g.Alphabet().Names() {
		if cfgNeedsEscapes(name) || strings.Contains(name, "'") || w.signs && strings.Contains(name, `"`) {
			w.terminals = append(w.terminals, word.InQuotes(name))
		} else {
			w.terminals = append(w.terminals, "'"+name+"'")
		}
	}
	if alphabet := g.Alphabet(); alphabet.IsOpen() {
		w.terminals[alphabet.Other()] = writeClass(alphabet.ClassOf(word.Word{alphabet.Other()}), w.signs)
	}
	for a := range cfg.Symbol(g.Len()) {
		for _, key := range spellingKeys(g.Name(a)) {
			w.spellings[key] = w.spellings[key] || len(g.RulesOf(a)) > 0
		}
	}
	w.nltk = !g.Alphabet().IsOpen() && slices.ContainsFunc(g.Rules(), func(r cfg.Rule) bool {
		return slices.ContainsFunc(r.Right, func(x cfg.Symbol) bool {
			return x.IsTerminal() && w.terminals[x.Letter()][0] == '\''
		})
	})
	return w
}

func cfgNeedsEscapes(name string) bool {
	return strings.ContainsFunc(name, func(r rune) bool {
		return unicode.IsControl(r) || strings.ContainsRune("−→⟶\uFFFD"+word.Invisible, r)
	})
}

func (w *cfgWriter) nonterminal(a cfg.Symbol) string {
	name := w.grammar.Name(a)
	plain := word.Quote(name, "|", "<", ">", "::=", "⟶", "⇒") == name && strings.IndexAny(name, "#%'") != 0 &&
		!strings.HasPrefix(name, "[^")
	if len(w.grammar.RulesOf(a)) == 0 {
		plain = w.nltk && cfgCapitalised(name) && !word.SpellsEmpty(name) &&
			!slices.ContainsFunc(spellingKeys(name), func(key string) bool { return w.spellings[key] })
	}
	if plain && !strings.HasSuffix(name, `\`) {
		return name
	}
	return "<" + word.InQuotes(name) + ">"
}

func (w *cfgWriter) rulesOf(a cfg.Symbol) {
	if len(w.grammar.RulesOf(a)) == 0 {
		return
	}
	separator := w.nonterminal(a) + " ->"
	letters, rules := splitLetters(w.grammar, a, math.MaxInt) // NLTK reads no class, so one is the last resort.
	if letters != nil {
		w.WriteString(separator + " " + writeClass(w.grammar.Alphabet().ClassOf(letters), w.signs))
		separator = " |"
	}
	for i, rule := range rules {
		w.WriteString(separator)
		separator = " |"
		for _, x := range rule.Right {
			if x.IsTerminal() {
				w.WriteString(" " + w.terminals[x.Letter()])
			} else {
				w.WriteString(" " + w.nonterminal(x))
			}
		}
		if w.weights != nil {
			w.WriteString(" [" + word.Weight{Value: w.weights(a)[i]}.String() + "]")
		}
	}
	w.WriteByte('\n')
}
