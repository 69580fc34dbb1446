package samples

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/gramfold/gramfold/core/internal/hashing"
	"github.com/gramfold/gramfold/core/word"
)

// This file tells lines of data, such as "12 Jan 2024", from sentences. Read as
// words, they would share no symbol, and nothing could be learned.

// weighedLines is how many lines settle that. In many more, even dates and names recur.
const weighedLines = 16

// ReadData is [Read] for a learner that finds numbers and words by itself. Where the lines
// have spaces but are data, it takes each character as a symbol, and also returns the
// options to add for Read to do the same. Counter-examples have no say in that.
func ReadData(examples, counter string, options map[string]string) (_ *word.Sample, added map[string]string, _ error) {
	sample, err := Read(examples, counter, options)
	if options["symbols"] != "" || isFiles(examples) || !mayBeData(sample, err) {
		return sample, nil, err
	}
	lenient := map[string]string{"commas": "keep"}
	maps.Copy(lenient, options)
	var r sampleReader
	text, _ := r.begin(examples, lenient)
	entries, _ := r.entries(text, false)
	entries = slices.DeleteFunc(entries, func(e entry) bool { return e.negative() || e.label == '?' })
	if r.options["symbols"] != "" || len(entries) == 0 || entries[0].counted || hasPairs(text) ||
		asksAbout(err, "commas") && !areRecords(entries) || !areData(weighed(entries)) {
		return sample, nil, err
	}
	added = map[string]string{"symbols": "text"}
	for name, value := range map[string]string{"labels": r.used.Labels, "comments": commentsIn(examples, counter)} {
		if options[name] == "" && value != "" {
			added[name] = value
		}
	}
	maps.Copy(lenient, added)
	if options["commas"] == "" {
		delete(lenient, "commas")
	}
	// Text knows no tables or fences, so it must be seen to find the same examples.
	exact, fault := Read(examples, counter, lenient)
	if fault != nil || len(exact.Positive) != len(entries) {
		return sample, nil, err
	}
	return exact, added, nil
}

// mayBeData reports whether a sample was read as plain words, or stopped at a question that text answers.
// Brackets around single words say nothing of structure.
func mayBeData(sample *word.Sample, err error) bool {
	if err != nil {
		return asksAbout(err, "symbols") || asksAbout(err, "commas") || asksAbout(err, "brackets")
	}
	return sample.Outputs == nil && !sample.Alphabet.Graphemes() && !sample.Alphabet.Events() &&
		!slices.ContainsFunc(sample.Positive, func(e word.Example) bool {
			return e.Shape != nil || slices.ContainsFunc(e.Brackets, func(s word.Span) bool { return s.To-s.From > 1 })
		})
}

func asksAbout(err error, option string) bool {
	e, ok := errors.AsType[*word.Error](err)
	return ok && len(e.Readings) > 0 && e.Readings[0].Option == option
}

// commentsIn returns the value of the option "comments" that skips those of some texts, or "" if they have none.
func commentsIn(texts ...string) string {
	for _, text := range texts {
		for _, line := range word.Lines(text) {
			if word.IsComment(line) {
				return "on"
			}
		}
	}
	return ""
}

// areRecords reports whether commas stand within examples: there are several lines, and none ends in one.
func areRecords(entries []entry) bool {
	return len(entries) > 2 && !slices.ContainsFunc(entries, func(e entry) bool { return strings.HasSuffix(e.text, ",") })
}

// weighed returns the words of a few distinct lines, picked by their hashes so that their order does not matter.
func weighed(entries []entry) (lines [][]string) {
	type hashed struct {
		hash uint32
		text string
	}
	var picked []hashed
	for _, e := range entries {
		line := hashed{hashing.Of([]rune(e.text)), e.text}
		at, found := slices.BinarySearchFunc(picked, line, func(x, y hashed) int {
			return cmp.Or(cmp.Compare(x.hash, y.hash), strings.Compare(x.text, y.text))
		})
		if !found && at < weighedLines {
			picked = slices.Insert(picked[:min(len(picked), weighedLines-1)], at, line)
		}
	}
	for _, line := range picked {
		var words []string
		for token := range word.Fields(line.text) {
			if token.Kind == word.Bare { // A word in quotes is meant as one symbol.
				words = append(words, token.Text)
			}
		}
		lines = append(lines, words)
	}
	return lines
}

// areData reports whether lines are better read by character: many have brackets that cling
// to their words, or most have a number, a code or a name that no other place has.
func areData(lines [][]string) bool {
	counts, all, plain, codes := map[string]int{}, 0, 0, 0
	for _, words := range lines {
		for i, w := range words {
			counts[w], all = counts[w]+1, all+1
			if isPlainWord(w) && (i == 0 || !isName(w)) {
				plain++
			} else if isValue(w) && strings.Trim(w, "0123456789.,!?") != "" {
				codes++
			}
		}
	}
	bracketed, fresh, values, once := 0, 0, 0, 0
	for _, words := range lines {
		if slices.ContainsFunc(words, hasClingingBracket) {
			bracketed++
		}
		before, names := once, !slices.ContainsFunc(words, func(w string) bool { return !isName(w) })
		for _, w := range words {
			if names || isValue(w) {
				values++
				if counts[w] == 1 {
					once++
				}
			}
		}
		if once > before {
			fresh++
		}
	}
	// A sentence may count things.
	sentences := codes == 0 && 3*plain > 2*all
	return 3*bracketed >= len(lines) || !sentences && 2*fresh > len(lines) && 4*once >= values
}

// wordMarks are the signs that the words of a sentence or a protocol may have.
const wordMarks = "'’-_.,;:!?"

// isPlainWord reports whether w is letters, and not all capitals unless it is just one.
func isPlainWord(w string) bool {
	return !isValue(w) && strings.ContainsFunc(w, func(r rune) bool {
		return unicode.IsLetter(r) && (!unicode.IsUpper(r) || len(w) == 1)
	})
}

// isValue reports whether w has a digit, or letters with a sign that words lack.
func isValue(w string) bool {
	return strings.ContainsFunc(w, unicode.IsDigit) || strings.ContainsFunc(w, unicode.IsLetter) &&
		strings.ContainsFunc(w, func(r rune) bool {
			return !unicode.In(r, unicode.Letter, unicode.Mark) && !strings.ContainsRune(wordMarks, r)
		})
}

// isName reports whether w has a capital first, and is not all capitals as the symbols of a protocol are.
func isName(w string) bool {
	return unicode.IsUpper([]rune(w)[0]) && (strings.ContainsFunc(w, unicode.IsLower) || strings.HasSuffix(w, "."))
}

// hasClingingBracket reports whether w begins with a bracket and goes on, or leaves one open.
func hasClingingBracket(w string) bool {
	return !word.IsGrapheme(w) && (strings.ContainsAny(w[:1], "([{") || opensBracket(w))
}
