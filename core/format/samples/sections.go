package samples

import (
	"strings"
	"unicode"

	"github.com/gramfold/gramfold/core/word"
)

// This file reads a sample in sections, under headings such as "# positive" and
// "Rejected:".

// sectionWords gives the label that a word of a heading stands for.
var sectionWords = byWord(map[byte]string{
	'+': "positive positives pos accept accepted accepts valid good yes true members grammatical match matches examples",
	'-': "negative negatives neg reject rejected rejects invalid bad no false not non counter counterexample " +
		"counterexamples nonmembers ungrammatical wrong",
})

// headingLabel returns the label that a line gives those below it, or 0 if it is no
// heading. A heading is marked as one, or is the very word "positive" or "negative", or ++ or --.
func headingLabel(line string) (label byte) {
	const longest, mostWords = 60, 5
	if line == "++" || line == "--" {
		return line[0]
	}
	if len(line) < 4 || len(line) > longest {
		return 0
	}
	closed := func(open, end string) bool { return strings.HasPrefix(line, open) && strings.HasSuffix(line, end) }
	marked := line[0] == '#' || closed("", ":") || closed("//", "") || closed("[", "]") || closed("--", "") ||
		closed("==", "")
	if !marked && line[0]|' ' != 'p' && line[0]|' ' != 'n' {
		return 0
	}
	line = strings.ToLower(line)
	if bare := strings.TrimSuffix(line, " examples"); !marked && bare != "positive" && bare != "negative" {
		return 0
	}
	words := strings.FieldsFunc(line, func(r rune) bool { return !unicode.IsLetter(r) })
	if len(words) > mostWords || len(words) > 2 && line[0] == '[' {
		return 0
	}
	for _, w := range words {
		label = max(label, sectionWords[w]) // "not accepted" is negative, and '-' > '+'.
	}
	return label
}

// takeSections labels each line by the heading above it, if the option says so. With
// no option, it asks about a heading that would make counter-examples of plain lines.
func (r *sampleReader) takeSections(entries []entry) ([]entry, error) {
	switch option := r.options["labels"]; {
	case option == "sections":
		return labelledByHeadings(entries), nil
	case option != "" || r.options["comments"] != "" || r.testing || r.asText():
		return entries, nil
	}
	var negative *entry
	positive := false
	for i, e := range entries {
		switch label := headingLabel(e.text); {
		case label == '+':
			positive = true
		case label == '-':
			negative = first(negative, &entries[i])
		case negative == nil || e.apart || e.hasSpacedSign() || word.IsComment(e.text):
		case word.IsComment(negative.text) || positive:
			if len(labelColumns(withoutHeadings(entries))) > 0 {
				return entries, nil
			}
			doubt := negative.ambiguous(word.Excerpt(negative.text)+" may be a heading above counter-examples", "labels",
				[2]string{"sections", "headings label the lines below them"})
			if word.IsComment(negative.text) {
				return nil, orElse(doubt, "comments", "on", "it is only a comment")
			}
			return nil, orElse(doubt, "labels", "off", "it is an example")
		}
	}
	return entries, nil
}

func withoutHeadings(entries []entry) (rest []entry) {
	for _, e := range entries {
		if headingLabel(e.text) == 0 && !word.IsComment(e.text) {
			rest = append(rest, e)
		}
	}
	return rest
}

func labelledByHeadings(entries []entry) []entry {
	var label byte
	labelled := entries[:0]
	for _, e := range entries {
		if heading := headingLabel(e.text); heading != 0 {
			label = heading
		} else {
			e.label = label
			labelled = append(labelled, e)
		}
	}
	return labelled
}
