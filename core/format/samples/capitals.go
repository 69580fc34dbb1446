package samples

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/gramfold/gramfold/core/word"
)

// usualSpellings maps each name that is another in other capitals to the commonest of their
// spellings.
func usualSpellings(uses map[string]int, leastLetters int) map[string]string {
	names := slices.Sorted(maps.Keys(uses))
	slices.SortStableFunc(names, func(x, y string) int { return uses[y] - uses[x] })
	first, usual := map[string]string{}, map[string]string{}
	for _, name := range names {
		letters := 0
		for _, r := range name {
			if unicode.IsLetter(r) {
				letters++
			}
		}
		if key := strings.ToLower(name); first[key] == "" {
			first[key] = name
		} else if letters >= leastLetters {
			usual[name] = first[key]
		}
	}
	return usual
}

// joinSpellings makes one activity of those that differ only in capitals, and likewise one output.
// An input and an output stay apart, as in ack/ACK.
func (b *logBuilder) joinSpellings() {
	sides := 1
	if b.stepwise {
		sides = 2
	}
	for side := range sides {
		each := func(visit func(*word.Symbol)) {
			for _, c := range b.Cases {
				for i := side; i < len(c.Trace); i += sides {
					visit(&c.Trace[i])
				}
			}
		}
		counts, uses := make([]int, len(b.Activities)), map[string]int{}
		each(func(s *word.Symbol) { counts[*s]++ })
		for s, n := range counts {
			if n > 0 {
				uses[b.Activities[s]] = n
			}
		}
		usual := usualSpellings(uses, 3) // Shorter codes often differ by their case alone.
		if len(usual) == 0 {
			continue
		}
		each(func(s *word.Symbol) {
			if name, other := usual[b.Activities[*s]]; other {
				*s = b.activities.Intern(name)
			}
		})
		odd := slices.Min(slices.Collect(maps.Keys(usual)))
		b.Notes = append(b.Notes, "Names that differ only in capitals, such as "+word.Excerpt(odd)+" and "+
			word.Excerpt(usual[odd])+", are read as one. The option capitals=keep tells them apart.")
	}
}

// usualTags returns the names of the tags in each cell of a table, in their usual spellings.
func usualTags(forms []wordForm) map[string][]string {
	rows, uses, tags := map[string]int{}, map[string]int{}, map[string][]string{}
	for _, f := range forms {
		rows[f.tags]++
	}
	for cell, n := range rows {
		tags[cell] = word.TagNames(cell)
		for _, name := range tags[cell] {
			uses[name] += n
		}
	}
	usual := usualSpellings(uses, 1)
	for _, names := range tags {
		// A row with both, such as S for a subject and s for singular, shows that they differ.
		for _, name := range names {
			if slices.Contains(names, usual[name]) {
				delete(usual, name)
			}
		}
	}
	for cell, names := range tags {
		for i, name := range names {
			names[i] = cmp.Or(usual[name], name)
		}
		slices.Sort(names)
		tags[cell] = slices.Compact(names)
	}
	return tags
}
