package samples

import (
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/word"
)

// This file finds the examples among the lines of a sample. Each stage follows
// its option; with none it settles the clear cases, and returns the possible
// readings for the rest.

// withoutFence blanks the two lines that set a block of code apart in Markdown.
func withoutFence(text string) string {
	const fence = "```"
	if !strings.HasPrefix(strings.TrimLeft(text, "\uFEFF\r\n"), fence) {
		return text
	}
	before, rest, _ := strings.Cut(text, fence)
	_, rest, _ = strings.Cut(rest, "\n")
	if body, closed := strings.CutSuffix(strings.TrimSpace(rest), "\n"+fence); closed && !strings.Contains(body, fence) {
		return before + "\n" + rest[:strings.LastIndex(rest, fence)]
	}
	return text
}

// spellsKnown reports whether a text is all symbols of the model.
func (r *sampleReader) spellsKnown(text string) bool {
	return !slices.Contains(r.known.Read(text), word.Unknown)
}

// dropComments removes the comments, unless one may be an example in which #
// marks a boundary.
func (r *sampleReader) dropComments(entries []entry) ([]entry, error) {
	isComment := func(e entry) bool { return word.IsComment(e.text) }
	option := r.options["comments"]
	switch {
	case !slices.ContainsFunc(entries, isComment), option == "" && r.asText():
		return entries, nil
	case option != "":
		r.used.Comments = option
		return slices.DeleteFunc(entries, func(e entry) bool { return option == "on" && isComment(e) }), nil
	case r.known != nil:
		for _, e := range entries {
			if isComment(e) && e.text != "#" && r.spellsKnown(e.text) {
				return nil, e.mayBeComment()
			}
		}
		return slices.DeleteFunc(entries, func(e entry) bool { return isComment(e) && !r.spellsKnown(e.text) }), nil
	}
	examples := slices.DeleteFunc(slices.Clone(entries), isComment)
	symbols := map[string]bool{}
	if slices.ContainsFunc(examples, func(e entry) bool { return strings.Contains(e.text, "#") }) {
		symbols["#"] = true
		for _, e := range examples {
			for _, field := range strings.Fields(e.text) {
				symbols[field] = true
			}
		}
	}
	for _, e := range entries {
		if !isComment(e) || e.text == "#" {
			continue
		}
		fields := strings.Fields(e.text)
		if fields[len(fields)-1] == "#" || !slices.ContainsFunc(fields, func(f string) bool { return !symbols[f] }) {
			return nil, e.mayBeComment()
		}
	}
	// A lone # is the shortest example of a language that has that symbol.
	return slices.DeleteFunc(entries, func(e entry) bool { return isComment(e) && (e.text != "#" || !symbols["#"]) }), nil
}

func (e entry) mayBeComment() error {
	return e.ambiguous(word.Excerpt(e.text)+" may be a comment, or an example with the symbol #", "comments",
		[2]string{"on", "it is a comment"}, [2]string{"off", "lines that begin with # are examples"})
}

// countMark stands between an example and how often it occurs.
const countMark = " ×"

// tabbedCounts reports whether each line is a string, a tab and what may be its count.
func tabbedCounts(entries []entry) bool {
	numbers := true
	for _, e := range entries {
		text, count, _ := strings.Cut(e.text, "\t")
		if !isCount(count) {
			return false
		}
		numbers = numbers && isCount(text)
	}
	return !numbers && len(labelColumns(entries)) == 0
}

// repeat gives each entry as often as its count says, or once if it is to be tested.
func (r *sampleReader) repeat(entries []entry) ([]entry, error) {
	tabbed := !r.testing && !r.asText() && tabbedCounts(entries)
	switch option := r.options["counts"]; {
	case option == "" && tabbed:
		return nil, entries[0].ambiguous("the numbers may say how often each string occurs", "counts",
			[2]string{"on", "they are counts"}, [2]string{"off", "they are outputs, or part of the examples"})
	case option != "on":
		return entries, nil
	}
	counts, total := make([]int, len(entries)), 0
	for i, e := range entries {
		var err error
		if counts[i], err = entries[i].takeCount(tabbed); err != nil {
			return nil, err
		}
		total += counts[i]
		if total > word.MaxExamples && !r.testing {
			return nil, e.tooMany()
		}
	}
	if r.testing {
		return entries, nil
	}
	repeated := make([]entry, 0, total)
	for i, e := range entries {
		for range counts[i] {
			repeated = append(repeated, e)
		}
	}
	return repeated, nil
}

// splitCommas cuts lines that list several examples. A line that is tested is
// one string unless the option says otherwise.
func (r *sampleReader) splitCommas(entries []entry) ([]entry, error) {
	option := r.options["commas"]
	doubtful := option == "" && !r.testing && !r.asText() && (r.known == nil || r.known.Symbol(",") == word.Unknown)
	if doubtful && looksLikeList(entries) {
		return nil, entries[0].ambiguous("the commas may separate examples, or be symbols", "commas",
			[2]string{"split", "commas separate examples"}, [2]string{"keep", "each line is one example"})
	}
	if option != "split" {
		return entries, nil
	}
	r.used.Commas = option
	var split []entry
	for _, e := range entries {
		for _, e.text = range listItems(e.text) {
			split = append(split, e)
		}
	}
	return split, nil
}

// listItems returns the parts of a line between commas or semicolons.
func listItems(line string) []string {
	if opensStructure(strings.TrimSpace(strings.TrimLeft(line, "+-?"))) { // It may have a label.
		return []string{line}
	}
	separator := ","
	if _, _, found := word.Cut(line, separator); !found {
		separator = ";"
	}
	var items []string
	for found := true; found; {
		var item string
		item, line, found = word.Cut(line, separator)
		if strings.TrimSpace(item) != "" {
			items = append(items, strings.TrimSpace(item))
		}
	}
	return items
}

// looksLikeList reports whether the text is one line with commas, or a list of
// unspaced strings with a comma after each.
func looksLikeList(entries []entry) bool {
	if len(entries) == 1 {
		items := listItems(entries[0].text)
		return len(items) > 1 && !opensBracket(items[0])
	}
	commas := false
	for i, e := range entries {
		fields := strings.Fields(e.text)
		if opensStructure(e.text) || len(fields) > 0 && opensBracket(fields[0]) ||
			len(fields) == 1 && i < len(entries)-1 && !strings.HasSuffix(e.text, ",") {
			return false
		}
		for j, field := range fields {
			comma := len(field) > 1 && strings.HasSuffix(field, ",")
			commas = commas || comma
			if !comma && j < len(fields)-1 {
				return false
			}
		}
	}
	return commas
}

// opensBracket reports whether a text leaves a bracket open.
func opensBracket(text string) bool {
	return slices.ContainsFunc([]string{"()", "[]", "{}"}, func(pair string) bool {
		return strings.Count(text, pair[:1]) > strings.Count(text, pair[1:])
	})
}
