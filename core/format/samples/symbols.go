package samples

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gramfold/gramfold/core/word"
)

// This file cuts the examples of a new sample into symbols.

// tokenise makes a sample of the entries.
func (r *sampleReader) tokenise(entries []entry) (*word.Sample, error) {
	sample := &word.Sample{}
	entries = takeUnlabelled(entries, sample)
	alphabet, err := r.cutInto(placeByLabel(entries, sample), entries, r.options["symbols"])
	if err != nil {
		return nil, err
	}
	if r.used.Labels == "spaced" && !r.asText() && !alphabet.Has("+") && !alphabet.Has("-") {
		r.used.Labels = "" // A sign that is no symbol can only be a label.
	}
	if r.used.Comments == "on" && !r.asText() && !alphabet.Has("#") {
		r.used.Comments = ""
	}
	alphabet.SetNotation(r.used)
	sample.Alphabet = alphabet
	return sample, nil
}

// takeUnlabelled moves the entries whose label is unknown to the sample's list of them.
func takeUnlabelled(entries []entry, sample *word.Sample) []entry {
	return slices.DeleteFunc(entries, func(e entry) bool {
		if e.label == '?' {
			sample.Unlabelled = append(sample.Unlabelled, e.place())
		}
		return e.label == '?'
	})
}

// placeByLabel makes room in the sample for the example of each entry, and returns their places.
func placeByLabel(entries []entry, sample *word.Sample) []*word.Example {
	negatives := 0
	for _, e := range entries {
		if e.negative() {
			negatives++
		}
	}
	sample.Positive, sample.Negative = make([]word.Example, len(entries)-negatives), nil
	if negatives > 0 {
		sample.Negative = make([]word.Example, negatives)
	}
	places, positive, negative := make([]*word.Example, len(entries)), sample.Positive, sample.Negative
	for i, e := range entries {
		if e.negative() {
			places[i], negative = &negative[0], negative[1:]
		} else {
			places[i], positive = &positive[0], positive[1:]
		}
	}
	return places
}

// cut returns the example of each entry, cut as the option "symbols" says.
func (r *sampleReader) cut(entries []entry, option string) ([]word.Example, *word.Alphabet, error) {
	examples, places := make([]word.Example, len(entries)), make([]*word.Example, len(entries))
	for i := range examples {
		places[i] = &examples[i]
	}
	alphabet, err := r.cutInto(places, entries, option)
	return examples, alphabet, err
}

// cutInto is [sampleReader.cut] with a place given for each example.
func (r *sampleReader) cutInto(examples []*word.Example, entries []entry, option string) (*word.Alphabet, error) {
	var names word.Interner
	longLeaves, err := r.structures(entries, examples, &names)
	if err != nil {
		return nil, err
	}
	symbols, counted := option, len(entries) > 0 && entries[0].counted
	if counted {
		symbols = "words"
	} else if symbols == "" {
		if symbols, err = chooseSymbols(entries, examples, longLeaves); err != nil {
			return nil, err
		}
	}
	if err := checkLengths(entries, symbols); err != nil {
		return nil, err
	}
	cutStrings(entries, examples, &names, symbols)
	alphabet, final := names.Finish()
	for i, e := range examples {
		if len(e.Word) > 0 && (i == 0 || len(examples[i-1].Word) == 0 || &e.Word[0] != &examples[i-1].Word[0]) {
			renumber(e.Word, final) // once for all repeats
		}
	}
	r.used.Symbols = ""
	switch {
	case option == "text", option == "words", option == "letters":
		r.used.Symbols = option
	case option == "chars" && slices.ContainsFunc(entries, func(e entry) bool { return word.HasSpace(e.text) }):
		r.used.Symbols = option
	case symbols == "words" && mayRunTogether(alphabet, counted):
		r.used.Symbols = symbols
	}
	return alphabet, nil
}

// renumber gives a word the final symbols of a [word.Interner].
func renumber(w word.Word, final []word.Symbol) {
	for i, s := range w {
		w[i] = final[s]
	}
}

// mayRunTogether reports whether, with no notation, a tested word that is not a
// symbol could be cut into some that are, and mean something else: 12 is not 1 2.
// Single letters or bits mean the same with spaces or without.
func mayRunTogether(alphabet *word.Alphabet, counted bool) bool {
	return slices.ContainsFunc(alphabet.Names(), func(name string) bool {
		first, _ := utf8.DecodeRuneInString(name)
		last, _ := utf8.DecodeLastRuneInString(name)
		if alphabet.Graphemes() {
			return !counted && first >= '2' && first <= '9'
		}
		return !unicode.IsLetter(first) || !unicode.In(last, unicode.Letter, unicode.Mark)
	})
}

// structures starts the example of each entry, with the words of those that have
// a shape or brackets. It reports whether one has a word for a leaf.
func (r *sampleReader) structures(
	entries []entry, examples []*word.Example, names *word.Interner,
) (longLeaves bool, _ error) {
	var arena word.Word
	for i, e := range entries {
		example := examples[i]
		example.Line, example.Apart, example.File = e.line, e.apart, e.file
		leaves, shape, brackets, err := r.structure(e)
		if err != nil {
			return false, err
		} else if leaves == nil && brackets == nil {
			continue
		}
		if cap(arena)-len(arena) < len(leaves) { // Earlier words keep the old array, so it is not copied.
			arena = make(word.Word, 0, min(2*cap(arena), 1<<16)+len(leaves))
		}
		start := len(arena)
		for _, leaf := range leaves {
			arena = append(arena, names.Intern(leaf))
			longLeaves = longLeaves || !word.IsGrapheme(leaf)
		}
		example.Word, example.Shape, example.Brackets = slices.Clip(arena[start:]), shape, brackets
	}
	return longLeaves, nil
}

// structure returns the leaves of an entry with a shape or brackets, or nil for a plain string.
// They are valid until the next call.
func (r *sampleReader) structure(e entry) (leaves []string, shape word.Shape, brackets []word.Span, err error) {
	if e.bracketed {
		leaves, brackets, err = e.brackets()
	} else if opensStructure(e.text) && !e.file && !r.asText() && !r.paired && !r.asEvents() {
		leaves, shape, err = r.shapes.structure(e)
	}
	return leaves, shape, brackets, err
}

// cutStrings gives the plain strings their symbols, which all share one array.
func cutStrings(entries []entry, examples []*word.Example, names *word.Interner, symbols string) {
	repeats := func(i int) bool { return i > 0 && entries[i] == entries[i-1] } // as a count makes them
	room := 0
	for i, e := range entries {
		switch {
		case examples[i].Structured(), repeats(i):
		case symbols == "words" && strings.Contains(e.text, `"`):
			room += strings.Count(e.text, " ") + 1
		case symbols == "words":
			room += len(e.text)/2 + 1
		default:
			room += len(e.text)
		}
	}
	arena, quoting := make(word.Word, 0, room), word.QuoteSigns
	if (symbols == "chars" || symbols == "letters") && slices.ContainsFunc(entries, hasPlainQuotes) {
		quoting = word.QuoteCodes
	}
	cut := func(i int) {
		start := len(arena)
		switch text := entries[i].text; {
		case entries[i].file:
			arena = names.Append(arena, fileSymbols(text, symbols))
		case symbols == "words":
			arena = names.AppendWords(arena, text)
		case symbols == "text":
			arena = names.Append(arena, word.Graphemes(text))
		case symbols == "letters":
			arena = names.Append(arena, quoting.Letters(text, true))
		default:
			arena = names.AppendLetters(arena, text, quoting)
		}
		examples[i].Word = slices.Clip(arena[start:])
	}
	var spelled []int // Whether these are the empty word depends on the others.
	for i, e := range entries {
		switch {
		case !e.file && word.SpellsEmpty(e.text):
			spelled = append(spelled, i)
		case examples[i].Structured():
		case repeats(i):
			examples[i].Word = examples[i-1].Word
		default:
			cut(i)
		}
	}
	if spelled == nil {
		return
	}
	others, _ := names.Finish()
	others.SetNotation(word.Notation{Symbols: symbols})
	for _, i := range spelled {
		if !others.IsEmptyLine(entries[i].text) {
			cut(i)
		}
	}
}

// hasPlainQuotes reports whether a string has a pair of quotes that is not syntax.
func hasPlainQuotes(e entry) bool {
	return strings.Count(e.text, `"`) > 1 && !word.SpellsEmpty(e.text) && !opensStructure(e.text) &&
		!word.QuoteSigns.IsSyntax(e.text)
}

// chooseSymbols returns "words" or "chars".
func chooseSymbols(entries []entry, examples []*word.Example, longLeaves bool) (string, error) {
	words, err := readsAsWords(entries, examples, longLeaves)
	if err == nil && !words {
		words, err = areQuotedWords(entries)
	} else if i := slices.IndexFunc(entries, hasQuotesInWord); err == nil && i >= 0 {
		err = entries[i].ambiguous(word.Excerpt(entries[i].text)+" has spaces, but does not look like words", "symbols",
			[2]string{"text", "each character is a symbol, spaces too"}, [2]string{"words", "each word is a symbol"})
	}
	if words {
		return "words", err
	}
	return "chars", err
}

// hasQuotesInWord reports whether a word has a pair of quotes inside it, as {"a": 1} does.
func hasQuotesInWord(e entry) bool {
	if strings.Count(e.text, `"`) < 2 || e.counted || e.bracketed || opensStructure(e.text) {
		return false
	}
	for token := range word.Fields(e.text) {
		if token.Kind == word.Bare && token.Text[0] != '"' && strings.Count(token.Text, `"`) > 1 {
			return true
		}
	}
	return false
}

// areQuotedWords reports whether each line is one symbol, and a long one is in
// quotes. Unless it needs them as a word too, they may be those of a string literal.
func areQuotedWords(entries []entry) (bool, error) {
	var doubt *entry
	long := false
	for i, e := range entries {
		if e.text == "" || word.IsGrapheme(e.text) || word.SpellsEmpty(e.text) {
			continue
		}
		if e.text[0] != '"' || word.CountFields(e.text) > 1 {
			return false, nil
		}
		for token := range word.Fields(e.text) {
			switch {
			case token.Kind != word.Quoted:
				return false, nil
			case word.IsGrapheme(token.Text):
			case word.FormatNames([]string{token.Text}, false) == token.Text:
				doubt = first(doubt, &entries[i])
			default:
				long = true
			}
		}
	}
	if doubt != nil {
		return false, doubt.ambiguous("the quotes in "+word.Excerpt(doubt.text)+" may be symbols, or make it one symbol",
			"symbols",
			[2]string{"chars", "quotes are symbols"}, [2]string{"words", "each line is one symbol"})
	}
	return long, nil
}

// readsAsWords decides whether the plain strings are made of words: they are
// if one has a space inside it, or a structure has a word for a leaf.
func readsAsWords(entries []entry, examples []*word.Example, longLeaves bool) (bool, error) {
	if longLeaves || !slices.ContainsFunc(entries, func(e entry) bool { return word.HasSpace(e.text) }) {
		return longLeaves, nil
	}
	var spaced, unspaced []entry
	for i, e := range entries {
		switch {
		case examples[i].Structured():
		case word.HasSpace(e.text):
			spaced = append(spaced, e)
		case e.text != "" && e.text[0] != '"' && !word.IsGrapheme(e.text) && !word.SpellsEmpty(e.text):
			unspaced = append(unspaced, e)
		}
	}
	if len(spaced) == 0 || len(unspaced) == 0 {
		return len(spaced) > 0, nil
	}
	if lone, stray := straySpace(spaced, unspaced); stray {
		cause := word.Excerpt(spaced[0].text) + " has a space and " + word.Excerpt(lone.text) +
			" has none, so symbols may be words or characters"
		return false, spaced[0].ambiguous(cause, "symbols", [2]string{"chars", "each character is a symbol"},
			[2]string{"words", "each word is a symbol"}, [2]string{"text", "spaces are symbols too"})
	}
	return true, nil
}

// straySpace reports whether the spaces may be slips. A lone line is one that,
// read as a word, is in no spaced line. Spaces are suspect if lone lines are
// the majority, use every character of the spaced lines, or spell out in
// characters what the spaced lines use as words.
func straySpace(spaced, unspaced []entry) (entry, bool) {
	fields := map[string]bool{}
	for _, e := range spaced {
		for token := range word.Fields(e.text) {
			fields[token.Text] = true
		}
	}
	lone := slices.DeleteFunc(unspaced, func(e entry) bool { return fields[e.text] })
	if len(lone) == 0 {
		return entry{}, false
	}
	characters := map[string]bool{}
	for _, e := range lone {
		if spelledFrom(e.text, fields) && !strings.ContainsAny(e.text, "0123456789") {
			return e, true
		}
		for token := range word.Chars(e.text) {
			characters[token.Text] = true
		}
	}
	other := slices.ContainsFunc(spaced, func(e entry) bool { return !spelledFrom(e.text, characters) })
	return lone[0], len(lone) > len(spaced) || !other && len(spaced) <= 2*len(lone)
}

func spelledFrom(text string, characters map[string]bool) bool {
	for token := range word.Chars(text) {
		if !characters[token.Text] {
			return false
		}
	}
	return true
}
