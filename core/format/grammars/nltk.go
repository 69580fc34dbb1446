package grammars

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/gramfold/gramfold/core/model/categorial"
	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/word"
)

// A renaming gives names that another tool can read, and a comment for each
// that it changes.
type renaming struct {
	names    map[string]string
	comments string
}

// rename keeps the names that plain leaves alone. Others become their plain
// form, with suffix(2), suffix(3)… after it if that is taken.
func rename(names []string, plain func(string) string, suffix func(int) string, comment string) renaming {
	given, uses := map[string]string{}, map[string]int{}
	for _, name := range names {
		if plain(name) == name {
			given[name], uses[name] = name, 1
		}
	}
	var comments strings.Builder
	for _, name := range names {
		if given[name] != "" {
			continue
		}
		stem := plain(name)
		fresh := stem
		for uses[fresh] > 0 {
			uses[stem]++
			fresh = stem + suffix(uses[stem])
		}
		given[name], uses[fresh] = fresh, 1
		fmt.Fprintf(&comments, comment, fresh, strings.ReplaceAll(word.Quote(name), "*/", `*\/`))
	}
	return renaming{given, comments.String()}
}

const nltkComment = "# %s stands for %s\n"

func numberSuffix(n int) string { return fmt.Sprint("_", n) }

func nonterminalNames(g *cfg.Grammar) []string {
	names := make([]string, g.Len())
	for a := range names {
		names[a] = g.Name(cfg.Symbol(a))
	}
	return names
}

// WritePortableCFG is [WriteCFG] with nonterminals that NLTK can read: [b] becomes
// N_b, and a comment at the end says so.
func WritePortableCFG(s cfg.Source) string {
	g, weights := plainOf(s)
	names := nonterminalNames(g)
	r := rename(names, nltkNonterminal, numberSuffix, nltkComment)
	if r.comments == "" {
		return writeCFG(g, weights)
	}
	b := cfg.NewBuilder(g.Alphabet())
	for _, name := range names { // In order, so that each keeps its number.
		b.Nonterminal(r.names[name])
	}
	for _, rule := range g.Rules() {
		b.Add(rule.Left, rule.Right...)
	}
	return writeCFG(b.Build(g.Start()), weights) + r.comments
}

func nltkNonterminal(name string) string {
	plain := strings.Join(strings.FieldsFunc(strings.ReplaceAll(name, `\`, "^"), func(r rune) bool {
		return !cfgInWord(r) && !strings.ContainsRune("_/^-", r)
	}), "_")
	if plain == "" || !cfgInWord([]rune(name)[0]) || (word.Token{Text: plain}).IsEmptyWord() {
		return "N_" + plain
	}
	return plain
}

// WriteCCG writes a lexicon for NLTK's CCG parser, in which a backslash has its
// result first and a basic category is letters alone.
func WriteCCG(g *categorial.Grammar) (string, error) {
	if err := NeedClosed("ccg", g.Alphabet()); err != nil {
		return "", err
	}
	table, basics := g.Table(), []string{"S"} // The first is the axiom.
	for _, c := range g.Subcategories() {
		if table.Slash(c) == categorial.Basic && table.Name(c) != "S" {
			basics = append(basics, table.Name(c))
		}
	}
	r := rename(basics, nltkPrimitive, func(n int) string { return digitsAsLetters(fmt.Sprint(n)) }, nltkComment)
	for i, name := range basics {
		basics[i] = r.names[name]
	}
	var text strings.Builder
	text.WriteString("# For nltk.ccg. Parse with ApplicationRuleSet: other rules may accept more.\n")
	text.WriteString(r.comments + ":- " + strings.Join(basics, ", ") + "\n")
	for s, c := range g.Assignments {
		name := g.Alphabet().Name(s)
		if strings.HasPrefix(name, ":-") || strings.ContainsFunc(name, func(r rune) bool {
			return r == '#' || unicode.IsSpace(r) || unicode.IsControl(r)
		}) {
			return "", word.Errorf(0, "an NLTK lexicon cannot hold the word %s; write .cg or .json", word.InQuotes(name))
		}
		written, whole := table.FormatCCG(c, maxLexiconBytes-text.Len(), r.names)
		if !whole {
			return "", errLongLexicon
		}
		text.WriteString(name + " => " + written + "\n")
	}
	return text.String(), nil
}

// nltkPrimitive makes x1 xa, and avoids var, which is a variable in NLTK.
func nltkPrimitive(name string) string {
	name = digitsAsLetters(name)
	if name == "" || name == "var" {
		return name + "X"
	}
	return name
}

// digitsAsLetters spells 1 to 9 as a to i and 0 as o, and keeps only ASCII letters.
func digitsAsLetters(name string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case '0' <= r && r <= '9':
			return rune("oabcdefghi"[r-'0'])
		case r < unicode.MaxASCII && unicode.IsLetter(r):
			return r
		}
		return -1
	}, name)
}
