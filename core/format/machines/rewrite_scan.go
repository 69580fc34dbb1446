package machines

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gramfold/gramfold/core/format/grammars"
	"github.com/gramfold/gramfold/core/model/rewrite"
	"github.com/gramfold/gramfold/core/word"
)

// A ruleToken is a bare run of letters, a symbol in quotes, a mark, or a class in brackets.
type ruleToken struct {
	word.Token
	class *word.Class
}

func (t ruleToken) isWord(text string) bool { return t.Kind == word.Bare && t.Text == text }

// A ruleLine is a line of a file of rewrite rules, with what follows its rule set apart.
type ruleLine struct {
	number       int
	tokens       []ruleToken
	tags         []string // as names of symbols, sorted
	slot, covers int
}

func scanRuleLine(number int, source string) (line ruleLine, err error) {
	line.number = number
	source, line.covers = cutCount(source[len(rewrite.Numbering.FindString(source)):])
	for source != "" {
		t, size, err := scanRuleToken(source)
		if err != nil {
			return line, err
		}
		source = strings.TrimLeftFunc(source[size:], unicode.IsSpace)
		if t.isWord("if") {
			if line.tags = scanTags(source); line.tags == nil {
				return line, errors.New(`"if" needs tags after it, as in "if V;PST"; write i f for the letters`)
			}
			break
		}
		line.tokens = append(line.tokens, t)
	}
	if at := slices.IndexFunc(line.tokens, func(t ruleToken) bool { return t.isWord("slot") }); at >= 0 {
		slot, err := strconv.ParseUint(line.tokens[len(line.tokens)-1].Text, 10, 31)
		if err != nil || at != len(line.tokens)-2 {
			return line, errors.New(`"slot" needs a number after it, as in "slot 1"; write s l o t for the letters`)
		}
		line.tokens, line.slot = line.tokens[:at], int(slot)
	}
	return line, nil
}

// cutCount removes "(3 examples)" from the end of a line.
func cutCount(source string) (rest string, count int) {
	at := strings.LastIndexByte(source, '(')
	number, unit, _ := strings.Cut(source[at+1:], " ")
	n, err := strconv.ParseUint(strings.ReplaceAll(number, ",", ""), 10, 31)
	if at <= 0 || err != nil || unit != "example)" && unit != "examples)" {
		return source, 0
	}
	return source[:at], int(n)
}

func scanTags(text string) (names []string) {
	for t := range word.Fields(text, ";") {
		if t.Kind == word.Bare {
			names = append(names, word.TagNames(t.Text)...)
		} else if name := word.TagName(t.Text); t.Kind == word.Quoted && word.IsTagName(name) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// ruleArrows are the arrows, the longest first. A word processor makes a dash of a typed hyphen.
var ruleArrows = []string{"–>", "—>", "-->", "->", "=>", ">"}

// scanRuleToken returns the token that text starts with, and its size.
func scanRuleToken(text string) (ruleToken, int, error) {
	for _, arrow := range ruleArrows {
		if strings.HasPrefix(text, arrow) {
			return ruleToken{Token: word.Token{Text: "->", Kind: word.Punctuation}}, len(arrow), nil
		}
	}
	if blank := len(text) - len(strings.TrimLeft(text, "_")); blank > 0 {
		return ruleToken{Token: word.Token{Text: "_", Kind: word.Punctuation}}, blank, nil
	}
	for _, mark := range []string{rewrite.Same, rewrite.Nothing, "/", "#", "*", "=", ","} {
		if strings.HasPrefix(text, mark) {
			return ruleToken{Token: word.Token{Text: mark, Kind: word.Punctuation}}, len(mark), nil
		}
	}
	if inside, curly := strings.CutPrefix(text, "“"); curly {
		name, _, closed := strings.Cut(inside, "”")
		if !closed || name == "" {
			return ruleToken{}, 0, errors.New(`a quote is empty or never closed; write "“" for the symbol itself`)
		}
		return ruleToken{Token: word.Token{Text: name, Kind: word.Quoted}}, len("“" + name + "”"), nil
	}
	switch text[0] {
	case '[':
		class, size, err := grammars.ReadClass(text)
		return ruleToken{word.Token{Text: text[:size], Kind: word.Punctuation}, &class}, size, err
	case '"':
		name, size := word.Unquote(text)
		if size == 0 {
			return ruleToken{}, 0, errors.New(`a quote is empty or never closed; write "\"" for the symbol itself`)
		}
		return ruleToken{Token: word.Token{Text: name, Kind: word.Quoted}}, size, nil
	}
	size := strings.IndexFunc(text+" ", func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(rewrite.Marks, r)
	})
	if size == 0 {
		return ruleToken{}, 0, errors.New("unexpected " + text[:1] + ": write a choice of symbols as a class such as " +
			"[sxz], other choices as several rules, and the symbol itself in double quotes")
	}
	for _, arrow := range ruleArrows {
		if at := size + 1 - len(arrow); at > 0 && strings.HasPrefix(text[at:], arrow) {
			size = at
			break
		}
	}
	return ruleToken{Token: word.Token{Text: text[:size]}}, size, nil
}

// cutAt cuts tokens at the first that is the given mark.
func cutAt(tokens []ruleToken, mark string) (before, after []ruleToken, found bool) {
	if i := slices.IndexFunc(tokens, func(t ruleToken) bool { return t.Is(mark) }); i >= 0 {
		return tokens[:i], tokens[i+1:], true
	}
	return tokens, nil, false
}
