package grammars

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/model/regex"
	"github.com/gramfold/gramfold/core/word"
)

// maxPortableDepth bounds the nesting of brackets. Python's parser, the first to give up, takes some 300.
const maxPortableDepth = 200

// WriteRegexp writes an expression as one line between ^ and $ that Go, Python and JavaScript read
// alike. It has no dot and no \d, on which they differ. It refuses a model whose symbols are words.
func WriteRegexp(e *regex.Expression) (string, error) {
	t := compactTerm(e)
	line, err := portableLine(e.Alphabet(), t, "(?:", word.Class.Format)
	if err != nil {
		return "", err
	}
	return anchored(line, t) + "\n", nil
}

// A classFormat puts a class in square brackets, as [word.Class.Format] does.
type classFormat func(c word.Class, spell func(name string) string) string

// portableLine writes a term that has no calls, with the given opening for its groups and format for its classes.
func portableLine(alphabet *word.Alphabet, t *ebnf.Term, opening string, format classFormat) (Line, error) {
	var fault error
	style := termStyle{
		nothing: `[^\s\S]`, empty: "(?:)", plus: "+", opening: opening, bar: "|", counts: true, join: apartFromEmpty,
	}
	style.spell = func(symbols word.Word) []string {
		class := alphabet.ClassOf(symbols)
		if fault == nil {
			fault = checkPortable(class)
		}
		return portableChoices(class, format)
	}
	line, depth := style.write(t)
	if fault == nil && depth > maxPortableDepth {
		return nil, word.Errorf(0, "the brackets of this expression nest %d deep, and other tools take %d; write .re",
			depth, maxPortableDepth)
	}
	return line, fault
}

// anchored puts the line of a term between ^ and $.
func anchored(line Line, t *ebnf.Term) string {
	switch {
	case t.IsEmptyWord():
		return "^$"
	case t.Op == ebnf.ChoiceOp || t.Op == ebnf.ClassOp && len(line) > 1:
		return "^(?:" + line.String() + ")$"
	}
	return "^" + line.String() + "$"
}

func checkPortable(class word.Class) error {
	for _, name := range class.Names {
		switch {
		case !word.IsGrapheme(name):
			return word.Errorf(0,
				"a .regexp file is about characters, and cannot hold the symbol %s; write .re or .ebnf",
				word.InQuotes(name))
		case class.Negated && (utf8.RuneCountInString(name) > 1 || word.Fuses(name)):
			return word.Errorf(0, "other tools match code points, and cannot say “any character but %+q”; write .re",
				name)
		case strings.ContainsAny(name, word.Invisible+"\uFFFD") || leadingGrapheme(name+")") != name:
			return word.Errorf(0, "Go, Python and JavaScript have no escape in common for %+q; write .re", name)
		}
	}
	return nil
}

// portableChoices puts in a group of its own each symbol that is more than one unit of
// UTF-16, which is then whole to JavaScript with or without its flag u.
func portableChoices(class word.Class, format classFormat) (choices []string) {
	inClass := func(name string) string { return portableCharacter(name, `\[]^-/`) }
	switch {
	case class.Negated && len(class.Names) == 0:
		return []string{`[\s\S]`}
	case class.Negated:
		return []string{format(class, inClass)}
	}
	var simple []string
	for _, name := range class.Names {
		if first, size := utf8.DecodeRuneInString(name); size < len(name) || utf16.RuneLen(first) > 1 ||
			word.Fuses(name) {
			choices = append(choices, "(?:"+portableCharacter(name[:size], portableSigns)+name[size:]+")")
		} else {
			simple = append(simple, name)
		}
	}
	switch {
	case len(simple) == 0:
		return choices
	case len(simple) == 1 && (len(simple[0]) == 1 || !strings.Contains(regexSigns, simple[0]) &&
		!word.StartsWithSpace(simple[0])):
		return slices.Insert(choices, 0, portableCharacter(simple[0], portableSigns))
	}
	return slices.Insert(choices, 0, format(word.Class{Names: simple}, inClass))
}

// portableSigns may all follow a backslash, even under JavaScript's flag u.
const portableSigns = `\^$.*+?()[]{}|/`

func portableCharacter(name, signs string) string {
	switch r, _ := utf8.DecodeRuneInString(name); {
	case strings.ContainsRune(signs, r):
		return `\` + name
	case r == '\n' || r == '\t' || r == '\r':
		return strings.Trim(word.InQuotes(name), `"`)
	case r <= unicode.MaxLatin1 && !unicode.IsPrint(r):
		return fmt.Sprintf(`\x%02x`, r)
	}
	return name
}
