package samples

import (
	"bytes"
	"cmp"
	"hash/maphash"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/format/samples/internal/timestamp"
	"github.com/gramfold/gramfold/core/internal/hashing"
	"github.com/gramfold/gramfold/core/word"
)

// This file finds the header of a log in CSV or TSV, and reads the rows below it.

// A logTable is the start of a table with a row for each event.
type logTable struct {
	sheet     // the rows of the file's head
	separator byte
	width     int
	options   map[string]string
	variants  *variantPlan // nil if rows are events
	names     []string     // of the columns, as options give them
}

// findTable returns nil unless the file is a log by its headings, its cells or the options.
func (s *Source) findTable(options map[string]string, n word.Notation) *logTable {
	if options["events"] == "off" || options["columns"] != "" || options["separator"] == "none" ||
		options["symbols"] == "text" && options["case"] == "" || s.begins(notationMark) || s.begins("PK\x03\x04") {
		return nil
	}
	head := bytes.TrimPrefix(s.head, []byte("\uFEFF"))
	if !bytes.Contains(head, []byte("\n")) {
		head = bytes.ReplaceAll(head, []byte("\r"), []byte("\n"))
	}
	if !s.all {
		head = head[:bytes.LastIndexByte(head, '\n')+1]
	}
	t := cutHead(head, options)
	if t == nil {
		return nil
	}
	for _, column := range []*string{&n.Case, &n.Activity, &n.Response, &n.Time} { // Another log may have other headings.
		if *column != noColumn && !slices.ContainsFunc(t.rows[:min(len(t.rows), headerRows)], func(r sheetRow) bool {
			return columnNamed(r.cells, *column) >= 0
		}) {
			*column = ""
		}
	}
	t.options = withRemembered(options, n)
	t.findHeader()
	t.nameColumns()
	t.variants = t.planVariants()
	asked := cmp.Or(options["case"], options["activity"], options["response"]) != "" ||
		options["events"] == "on" && isSheetFile(s.Name)
	if asked || t.variants != nil || headsLog(t.header) || t.groupsSteps() {
		return t
	} else if !t.looksLikeLog(isSheetFile(s.Name), n) {
		return nil
	}
	if forms, err := findForms(string(head), options, nil); forms != nil || err != nil && len(t.datedColumns()) == 0 {
		return nil // Words have cases too.
	}
	return t
}

func isSheetFile(name string) bool {
	return slices.Contains([]string{".csv", ".tsv", ".tab"}, strings.ToLower(path.Ext(name)))
}

// cutHead cuts rows at the separator that gives the most of them the same width.
func cutHead(head []byte, options map[string]string) (best *logTable) {
	signs, most := "\t;,|", 0
	first, _, _ := bytes.Cut(head, []byte("\n"))
	_, hinted := cutSeparatorHint(strings.TrimSpace(string(first)))
	if hinted != 0 {
		signs = string(hinted)
	} else if sign, given := separators[options["separator"]]; given {
		signs = string(sign)
	}
	for _, sign := range []byte(signs) {
		if bytes.IndexByte(head, sign) < 0 {
			continue
		}
		t, widths := &logTable{separator: sign}, map[int]int{}
		for rows := newRowScanner(bytes.NewReader(head), sign); len(t.rows) < sampledEvents && rows.scan(); {
			row := sheetRow{line: rows.line}
			for column := range rows.cells {
				row.cells = append(row.cells, word.Clean(string(rows.cell(column))))
			}
			if width := len(row.cells); width > 1 && (hinted == 0 || row.line > 1) {
				t.rows = append(t.rows, row)
				if widths[width]++; widths[width] > widths[t.width] {
					t.width = width
				}
			}
		}
		if len(t.rows) == 0 {
			continue
		}
		score := widths[t.width]
		if slices.ContainsFunc(t.rows[:min(len(t.rows), headerRows)], isLogHeader) {
			score += sampledEvents
		}
		if score > most {
			best, most = t, score
		}
	}
	return best
}

// sampledEvents is how many rows show what the columns of a log hold.
const sampledEvents = 200

// headsLog reports whether a row names a case and an activity.
func headsLog(r sheetRow) bool {
	return columnHeaded(r.cells, caseHeadings) >= 0 && columnHeaded(r.cells, activityHeadings) >= 0
}

func headsVariants(r sheetRow) bool {
	return columnHeaded(r.cells, variantHeadings) >= 0 && columnHeaded(r.cells, countHeadings) >= 0
}

func isLogHeader(r sheetRow) bool {
	return headsLog(r) || headsVariants(r) || headsSteps(r) && columnHeaded(r.cells, caseHeadings) >= 0
}

// findHeader drops the header and the titles above it. Unless the options or its words show
// the header, it is the first full row, if that holds no time or number.
func (t *logTable) findHeader() {
	top := t.rows[:min(len(t.rows), headerRows)]
	at := slices.IndexFunc(top, func(r sheetRow) bool {
		return isLogHeader(r) || slices.ContainsFunc(r.cells, func(cell string) bool {
			return cell != "" && !isCount(cell) && strings.EqualFold(cell, t.options["case"])
		})
	})
	headed := at >= 0
	if !headed {
		at = max(0, slices.IndexFunc(top, func(r sheetRow) bool { return len(r.filled()) > 1 && !r.isComment() }))
		headed = t.options["header"] == "on" || !slices.ContainsFunc(top[at].cells, isTime) &&
			!slices.ContainsFunc(t.rows[at+1:], func(r sheetRow) bool { return sharesCell(r, top[at]) })
	}
	if t.rows = t.rows[at:]; headed && t.options["header"] != "off" {
		t.header, t.rows, t.width = t.rows[0], t.rows[1:], len(t.rows[0].cells)
	}
}

func sharesCell(r, other sheetRow) bool {
	for column, cell := range r.cells {
		if cell != "" && cell == other.cell(column) {
			return true
		}
	}
	return false
}

func isTime(cell string) bool {
	_, ok := timestamp.Parse([]byte(cell))
	return ok
}

// looksLikeLog reports whether the table is more likely a log than a sample with a row for each string.
func (t *logTable) looksLikeLog(sheetFile bool, n word.Notation) bool {
	cased, active := t.headedAs(caseHeadings) >= 0 || n.Case != "", t.headedAs(activityHeadings) >= 0 || n.Activity != ""
	if cased && active || headsSteps(t.header) && t.width > 2 && (n.Case != "" || len(t.rows) > 2 && t.inputsRecur()) {
		return true
	}
	if t.headed(stringRole) >= 0 && t.headed(stringRole) != t.headedAs(caseHeadings) || len(t.rows) < 2 {
		return false
	}
	timed := t.width > 2 && (len(t.datedColumns()) > 0 || t.headedAs(timeHeadings) >= 0)
	return timed && (sheetFile || t.header.cells != nil) ||
		sheetFile && t.headed(stringRole) < 0 && t.headed(labelRole) < 0 && (cased || active) && t.repeats(0)
}

// read reads the whole file.
func (t *logTable) read(file io.Reader) (*Log, error) {
	r := logReader{table: t, seed: maphash.MakeSeed()}
	var notes []string
	add, how := r.addVariant, "as variants with their counts"
	if t.variants == nil {
		var err error
		if r.plan, err = t.planLog(); err != nil {
			return nil, err
		}
		add, how, notes = r.addRow, t.describe(r.plan), t.unreadOutputs(r.plan)
	} else {
		r.plan = logPlan{inCase: t.variants.trace, activity: t.variants.count, response: -1, time: -1}
	}
	r.logBuilder = newLogBuilder(t.options, r.plan.response >= 0)
	r.Notes = notes
	r.rows = newRowScanner(file, t.separator)
	start := t.header.line + 1
	if t.header.cells == nil {
		start = t.rows[0].line
	}
	for r.rows.scan() {
		if r.rows.line >= start && !r.isAside() {
			if err := add(); err != nil {
				return nil, cmp.Or(r.rows.lines.Err(), err) // A broken stream cuts its last row short.
			}
		}
	}
	if r.rows.err != nil {
		return nil, r.rows.err
	}
	return r.finish(r.plan.time >= 0, how)
}

// A logReader turns rows into events.
type logReader struct {
	*logBuilder
	table   *logTable
	plan    logPlan
	rows    *rowScanner
	numbers hashing.Table[uint32, int32] // of the cases, by the hashes of their names
	seed    maphash.Seed
	current int32 // the case of the last row, which most rows share
	total   int64 // of the variants' counts
	stamp   []byte
}

// isAside reports whether the row is a comment, the end of a block of Markdown, a spreadsheet's
// total, or the header again, as in files that were joined.
func (r *logReader) isAside() bool {
	first := r.rows.cell(0)
	repeats := func(column int) bool {
		return string(bytes.TrimPrefix(r.rows.cell(column), []byte("\uFEFF"))) == r.table.header.cell(column)
	}
	return r.table.header.cells != nil && repeats(r.plan.inCase) && repeats(r.plan.activity) || r.isSum() ||
		(bytes.HasPrefix(first, []byte("# ")) || string(first) == "```") && !r.rows.filledFrom(1)
}

// totalCell is the first cell of a row that a spreadsheet adds below a table.
var totalCell = regexp.MustCompile(`(?i)^(grand )?(totals?|sum|summe|gesamt):?$`)

// isSum reports whether a row of events is a total, and holds nothing else but counts.
func (r *logReader) isSum() bool {
	first := r.rows.cell(0)
	if r.table.variants != nil || len(first) == 0 || !strings.ContainsRune("GgTtSs", rune(first[0])) ||
		!totalCell.Match(first) {
		return false
	}
	for column := 1; column < len(r.rows.cells); column++ {
		if cell := string(r.rows.cell(column)); cell != "" && (!isCount(cell) || column == r.plan.time) {
			return false
		}
	}
	_, isCase := r.numbers.GetFunc(r.hash(first), r.isNamed(first))
	return !isCase && r.cases.Len() > 0
}

func (r *logReader) hash(name []byte) uint32 { return uint32(maphash.Bytes(r.seed, name)) }

func (r *logReader) isNamed(name []byte) func(inCase int32) bool {
	return func(inCase int32) bool { return r.cases.At(inCase).name == string(name) }
}

func (r *logReader) addRow() error {
	rows, p := r.rows, &r.plan
	if len(rows.cells) <= max(p.inCase, p.activity, p.response, p.time) || rows.filledFrom(r.table.width) {
		return r.misshapen()
	}
	if err := r.findCase(rows.cell(p.inCase)); err != nil {
		return err
	}
	time, err := r.readTime()
	if err == nil && p.label >= 0 {
		err = r.setLabel(r.current, r.table.name(p.label), rows.cell(p.label), rows.line)
	}
	if err == nil && p.count >= 0 {
		err = r.setCount(r.current, r.table.name(p.count), string(rows.cell(p.count)), rows.line)
	}
	if err != nil {
		return err
	}
	return r.addEvent(r.current, rows.cell(p.activity), rows.cell(p.response), rows.cell(p.stage), time, rows.line)
}

func (r *logReader) misshapen() error {
	cells, advice := len(r.rows.cells), "it lacks one that is needed"
	if cells > r.table.width {
		advice = "put a cell that holds " + word.Excerpt(string(rune(r.table.separator))) + " in quotes"
	}
	return word.Errorf(r.rows.line, "this row has %s, and the table has %s: %s",
		word.Counted(cells, "cell"), word.Counted(r.table.width, "column"), advice)
}

// findCase makes a case the current one, and adds it if it is new.
func (r *logReader) findCase(name []byte) (err error) {
	if len(name) == 0 {
		return word.Errorf(r.rows.line, "this event has no case in the column %s", word.Excerpt(r.table.name(r.plan.inCase)))
	}
	if r.cases.Len() > 0 && r.cases.At(r.current).name == string(name) {
		return nil
	}
	r.numbers.Reserve(int(r.cases.Len()) + 1) // The table would grow fourfold.
	number, known := r.numbers.PutFunc(r.hash(name), r.isNamed(name))
	if known {
		r.current = *number
		return nil
	}
	if bytes.ContainsAny(name, "+#:") && damage.Match(name) {
		return word.Errorf(r.rows.line, "the case %s looks like a spreadsheet's damage, which may have joined several "+
			"cases. Set the column to text there, and export it again", word.Excerpt(string(name)))
	}
	r.current, err = r.addCase(string(name), r.rows.line)
	*number = r.current
	return err
}

func (r *logReader) readTime() (timestamp.Stamp, error) {
	if r.plan.time < 0 {
		return timestamp.Stamp{}, nil
	}
	cell := r.rows.cell(r.plan.time)
	if r.plan.date >= 0 && len(cell) > 0 {
		r.stamp = append(append(append(r.stamp[:0], r.rows.cell(r.plan.date)...), ' '), cell...)
		cell = r.stamp
	}
	return r.times.read(cell, r.rows.line)
}
