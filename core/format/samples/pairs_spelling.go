package samples

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gramfold/gramfold/core/word"
)

// This file tells pairs that respell a phrase, such as "der Hund -> die Hunde", from pairs of
// sentences. Read as words, they would share no symbol, and no letter could be copied.

// spelledSides returns the value of the option "symbols" for each side of some pairs, or "" to leave
// that to the lines. Inputs are letters if most have a word of their own, and their outputs either
// change the spelling of words, or are a transcription with spaces between its sounds.
func spelledSides(inputs, outputs []entry) (in, out string) {
	isSpaced := func(e entry) bool { return word.HasSpace(e.text) }
	if !slices.ContainsFunc(inputs, isSpaced) && !slices.ContainsFunc(outputs, isSpaced) {
		return "", ""
	}
	counts, distinct := map[string]int{}, map[string]bool{}
	var pairs [][2][]string
	for i, e := range inputs {
		if !distinct[e.text] {
			distinct[e.text] = true
			pairs = append(pairs, [2][]string{strings.Fields(e.text), strings.Fields(outputs[i].text)})
			for _, w := range pairs[len(pairs)-1][0] {
				counts[w]++
			}
		}
	}
	isOwn := func(w string) bool { return counts[w] == 1 && !word.IsGrapheme(w) && w[0] != '"' }
	related, respelled, transcribed := 0, 0, 0
	for _, pair := range pairs {
		read, written := pair[0], pair[1]
		if !slices.ContainsFunc(read, isOwn) {
			continue
		}
		letters := utf8.RuneCountInString(strings.Join(read, ""))
		if len(written) > len(read) && 2*len(written) > letters &&
			utf8.RuneCountInString(strings.Join(written, "")) <= 2*len(written) {
			transcribed++
		} else if sharesWord(read, written) {
			related++
			if len(read) == 1 || slices.ContainsFunc(written, func(w string) bool {
				return !slices.Contains(read, w) && sharesWord(read, []string{w})
			}) {
				respelled++
			}
		}
	}
	switch {
	case 2*related > len(pairs) && 4*respelled >= len(pairs):
		return "letters", "letters"
	case 2*transcribed > len(pairs) && slices.ContainsFunc(inputs, isSpaced):
		return "letters", "words"
	}
	return "", ""
}

// sharesWord reports whether a word that is written is a form of one that is read. A word in capitals,
// as in "jump twice -> JUMP JUMP", is a name for it. Only the first few words are compared.
func sharesWord(read, written []string) bool {
	const compared = 8
	for _, u := range read[:min(len(read), compared)] {
		for _, v := range written[:min(len(written), compared)] {
			if !word.IsGrapheme(v) && isCoded(u) == isCoded(v) && shareStem(u, v) {
				return true
			}
		}
	}
	return false
}
