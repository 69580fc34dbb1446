package samples

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gramfold/gramfold/core/word"
)

// This file cuts a table of word forms into cells, and says what a cell looks like.

// bySpaces is the separator of a table that is typed or aligned.
const bySpaces = ' '

// formRows returns the rows that are neither blank nor comments. Only a CSV file can be at fault.
func formRows(text string, separator rune) (rows []sheetRow, err error) {
	if separator == '\t' || separator == bySpaces {
		rows = make([]sheetRow, 0, strings.Count(text, "\n")+1)
		number := 0
		for line := range strings.SplitSeq(text, "\n") {
			number++
			switch {
			case strings.TrimSpace(line) == "":
			case separator == '\t':
				rows = append(rows, sheetRow{line: number, cells: tabbedCells(line)})
			default:
				rows = append(rows, sheetRow{line: number, cells: spacedCells(line)})
			}
		}
	} else if rows, err = cutRows(text, separator); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(rows, func(r sheetRow) bool {
		first := r.cell(0)
		return word.IsComment(first) && (first != "#" || separator == bySpaces || len(r.filled()) == 1)
	}), nil
}

// tabbedCells cuts a line at its tabs. Quotes are text, as in UniMorph, unless a spreadsheet
// would have added them: around every cell but numbers, or around a quote or a separator.
func tabbedCells(line string) []string {
	cells := strings.Split(line, "\t")
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	if !strings.Contains(line, `"`) {
		return cells
	}
	isQuoted := func(cell string) bool {
		return len(cell) > 1 && cell[0] == '"' && cell[len(cell)-1] == '"' &&
			!strings.Contains(strings.ReplaceAll(cell[1:len(cell)-1], `""`, ""), `"`)
	}
	all := !slices.ContainsFunc(cells, func(cell string) bool { return cell != "" && !isQuoted(cell) && !isCount(cell) })
	for i, cell := range cells {
		if isQuoted(cell) && (all || strings.ContainsAny(cell[1:len(cell)-1], `",;`)) {
			cells[i] = strings.ReplaceAll(cell[1:len(cell)-1], `""`, `"`)
		}
	}
	return cells
}

// spacedCells cuts a line at its wide gaps if it has two, and otherwise at every space.
// An arrow before the form, or the bars and rules of a Markdown table, are no cells.
func spacedCells(line string) []string {
	line = strings.TrimSpace(line)
	var cells []string
	gap := "  "
	if strings.HasPrefix(line, "|") {
		gap = "|"
	}
	for cell := range strings.SplitSeq(line, gap) {
		if cell = strings.TrimSpace(cell); cell != "" {
			cells = append(cells, cell)
		}
	}
	if len(cells) < 3 && gap != "|" {
		cells = strings.Fields(line)
	}
	if !slices.ContainsFunc(cells, func(cell string) bool { return strings.Trim(cell, "-:=") != "" }) {
		return []string{"#"}
	}
	return slices.DeleteFunc(cells, func(cell string) bool { return cell == pairArrow || cell == "→" })
}

// features holds the common features of UniMorph, of the Leipzig glossing rules and of school grammar.
var features = strings.Fields(`n v adj adv pro det num ptcp v.ptcp v.cvb v.msdr sg pl du 1 2 3 nom acc gen dat ins loc
	abl voc ess erg abs all prs pst fut ind sbjv imp cond nfin inf ipfv pfv prf prog pass neg def indf ndef masc fem
	neut cmpr sprl dim poss noun verb adjective singular plural dual sing plur past pres present future perfect
	imperfect preterite participle gerund infinitive imperative subjunctive conditional passive nominative accusative
	genitive dative locative ablative instrumental vocative masculine feminine neuter comparative superlative
	diminutive definite indefinite negative 1sg 2sg 3sg 1pl 2pl 3pl`)

// A tagLook is how much a cell looks like tags.
type tagLook uint8

const (
	untagged tagLook = iota
	coded            // capitals and digits, or a list with semicolons
	named            // it has a known feature
	listed           // it is a list with a known feature, which nothing but tags would be
)

// isCoded reports whether a cell is written as tags are, whatever they may mean.
func isCoded(cell string) bool {
	return strings.ContainsAny(cell, ";=") ||
		!strings.ContainsFunc(cell, unicode.IsLower) && strings.ContainsFunc(cell, unicode.IsUpper)
}

// lookOf judges a cell. The tags of known, which may be nil, count as known features.
func lookOf(cell string, known *word.Alphabet) tagLook {
	names := word.TagNames(cell)
	isKnown := func(name string) bool {
		feature := strings.ToLower(name[1+strings.LastIndexAny(name, "+="):])
		return !isCount(feature) && slices.Contains(features, feature) || known != nil && known.Has(name)
	}
	switch has := slices.ContainsFunc(names, isKnown); {
	case has && len(names) > 1 && strings.ContainsAny(cell, ";=|"):
		return listed
	case has:
		return named
	case isCoded(cell):
		return coded
	}
	return untagged
}

// shareStem reports whether a form has most of the letters of a lemma, in their order.
func shareStem(lemma, form string) bool {
	const longest = 64
	u, v := []rune(strings.ToLower(lemma)), []rune(strings.ToLower(form))
	u, v = u[:min(len(u), longest)], v[:min(len(v), longest)]
	if !slices.ContainsFunc(u, unicode.IsLetter) || len(v) == 0 {
		return false
	}
	common := make([]int, len(v)+1) // a row of the table of longest common subsequences
	for _, r := range u {
		diagonal := 0
		for j, s := range v {
			next := max(common[j], common[j+1])
			if r == s {
				next = diagonal + 1
			}
			diagonal, common[j+1] = common[j+1], next
		}
	}
	return 2*common[len(v)] > len(u) && (len(u) > 1 || u[0] >= utf8.RuneSelf)
}
