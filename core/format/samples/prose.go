package samples

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gramfold/gramfold/core/word"
)

// isProse reports whether a symbol is spelled like a word: letters, of which
// three or more are small, and perhaps a closing mark.
func isProse(name string) bool {
	small := 0
	for _, r := range withoutStop(name) {
		if unicode.IsLower(r) {
			small++
		} else if !unicode.IsLetter(r) {
			return false
		}
	}
	return small >= 3
}

// withoutStop drops one closing mark that follows a letter, unless the word is an abbreviation such as "p.m.".
func withoutStop(name string) string {
	if at := strings.IndexAny(name, ".!?"); at > 0 && at == len(name)-1 {
		if last, _ := utf8.DecodeLastRuneInString(name[:at]); unicode.IsLetter(last) {
			return name[:at]
		}
	}
	return name
}

func uncapitalised(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	if !unicode.IsUpper(first) {
		return name
	}
	return string(unicode.ToLower(first)) + name[size:]
}

// AsProse returns a sample that was read from the given texts as the option
// "prose" would read it, and words for what that changes. It returns nil unless
// the examples are plain sentences and something changes. It takes !
// and ? for marks only beside a full stop, since protocols have symbols such as "send!".
func AsProse(sample *word.Sample, examples, counter string) (_ *word.Sample, change string) {
	names := sample.Alphabet.Names()
	if sample.Outputs != nil || sample.Alphabet.Events() || sample.HasStructures() || isFiles(examples) ||
		!slices.ContainsFunc(names, isProse) {
		return nil, ""
	}
	plain := plainNames(sample, quotedNames(examples, counter))
	var changes []string
	stops, marks := false, false
	for s, name := range names {
		if plain[s] != name {
			stops, marks = stops || strings.HasSuffix(name, "."), marks || withoutStop(name) != name
			changes = append(changes, word.Excerpt(name)+" is "+word.Excerpt(plain[s]))
		}
	}
	if changes == nil || marks && !stops {
		return nil, ""
	}
	sample = inProse(sample, plain)
	if checkLabels(sample) != nil {
		return nil, ""
	}
	return sample, strings.Join(slices.Compact([]string{changes[0], changes[len(changes)-1]}), " and ")
}

// quotedNames returns the names that stand in quotes, which mean just what they say.
func quotedNames(texts ...string) (names map[string]bool) {
	for _, text := range texts {
		if !strings.Contains(text, `"`) {
			continue
		}
		if names == nil {
			names = map[string]bool{}
		}
		for _, line := range word.Lines(text) {
			for token := range word.Fields(line, "(", ")", ",", "[", "]") {
				if token.Kind == word.Quoted {
					names[token.Text] = true
				}
			}
		}
	}
	return names
}

// plainNames returns each symbol as the writer of sentences meant it: "The" that
// only ever begins one is the "the" of the others, and the last word of "it runs." is "runs".
func plainNames(sample *word.Sample, quoted map[string]bool) []string {
	names := sample.Alphabet.Names()
	notFirst, notLast := make([]bool, len(names)), make([]bool, len(names))
	for _, examples := range [][]word.Example{sample.Positive, sample.Negative} {
		for _, e := range examples {
			for i, s := range e.Word {
				notFirst[s], notLast[s] = notFirst[s] || i > 0, notLast[s] || i < len(e.Word)-1
			}
		}
	}
	plain, inside := slices.Clone(names), map[string]bool{}
	for s, name := range names {
		if !notLast[s] && !quoted[name] {
			plain[s] = withoutStop(name)
		}
		inside[plain[s]] = inside[plain[s]] || notFirst[s]
	}
	for s, name := range plain {
		if _, known := inside[uncapitalised(name)]; known && !inside[name] && !quoted[names[s]] {
			plain[s] = uncapitalised(name)
		}
	}
	return plain
}

// inProse returns a copy of a sample with the given plain name for each symbol.
func inProse(sample *word.Sample, names []string) *word.Sample {
	alphabet, notation := word.NewAlphabet(names...), sample.Alphabet.Notation()
	notation.Prose = "on"
	if notation.Symbols == "words" && !mayRunTogether(alphabet, false) {
		notation.Symbols = ""
	}
	alphabet.SetNotation(notation)
	return sample.Mapped(alphabet, alphabet.Word(names...))
}

// proseIn reads a tested line as prose, where the model lacks a word as written.
func proseIn(alphabet *word.Alphabet, names []string, quoted map[string]bool) {
	for i, name := range names {
		if quoted[name] {
			continue
		}
		forms := []string{name}
		if i == len(names)-1 {
			forms = append(forms, withoutStop(name))
		}
		if i == 0 {
			forms = append(forms, uncapitalised(name), uncapitalised(forms[len(forms)-1]))
		}
		if at := slices.IndexFunc(forms, func(f string) bool { return alphabet.Symbol(f) != word.Unknown }); at > 0 {
			names[i] = forms[at]
		}
	}
}
