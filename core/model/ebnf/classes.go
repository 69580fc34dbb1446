package ebnf

import (
	"slices"

	"github.com/gramfold/gramfold/core/word"
)

// A NamedClass is a set of characters that people think of as one thing.
type NamedClass struct {
	Name  string   // such as "digit"
	Names []string // of its symbols
}

// Classes lists the classes that are cheap to name. One that holds another comes before it.
var Classes = []NamedClass{
	named("letter or digit", "09AZaz"),
	named("letter", "AZaz"),
	named("small letter or digit", "09az"),
	named("capital or digit", "09AZ"),
	named("small letter, perhaps accented", "azßöøÿ"),
	named("capital, perhaps accented", "AZÀÖØÞ"),
	named("small letter", "az"),
	named("capital", "AZ"),
	named("hex digit of either case", "09AFaf"),
	named("hex digit", "09af"),
	named("capital hex digit", "09AF"),
	named("digit", "09"),
	named("small Cyrillic letter", "аяёё"),
	named("Cyrillic capital", "ЁЁАЯ"),
	named("small Greek letter", "άίαωόώ"),
	named("Greek capital", "ΑΡΣΩ"),
	named("Arabic letter", "ءغفي"),
	named("Hebrew letter", "את"),
	named("hiragana", "ぁゖ"),
	named("katakana", "ァヺーー"),
	named("Arabic digit", "٠٩"),
	named("Devanagari digit", "०९"),
}

// named returns a class given by the two ends of each of its ranges.
func named(name, ends string) NamedClass {
	class := NamedClass{Name: name}
	for pair := range slices.Chunk([]rune(ends), 2) {
		for r := pair[0]; r <= pair[1]; r++ {
			class.Names = append(class.Names, string(r))
		}
	}
	return class
}

// In returns the symbols of c in order, or nil unless the alphabet lists them all.
func (c NamedClass) In(a *word.Alphabet) word.Word {
	if len(c.Names) > a.Len() || slices.ContainsFunc(c.Names, func(name string) bool { return !a.Has(name) }) {
		return nil
	}
	return slices.Sorted(slices.Values(a.Word(c.Names...)))
}
