package samples

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gramfold/gramfold/core/format/samples/internal/timestamp"
	"github.com/gramfold/gramfold/core/word"
)

// This file decides which columns of a log hold the case, the activity and the time.

// Headings are in lower case and without signs, the surest first.
var (
	caseHeadings = strings.Fields("caseconceptname caseid case casename casekey casenumber caseno casenr caseidentifier " +
		"traceid trace sessionid session processinstanceid processinstance instanceid correlationid blockid " +
		"fallid fall variantid variant")
	activityHeadings = strings.Fields("conceptname activity activityname eventconceptname eventactivity event eventname " +
		"eventtype action actionname task taskname operation activityid " +
		"aktivität activité actividad activiteit") //nolint:misspell // These are not English.
	timeHeadings = strings.Fields("timetimestamp timestamp eventtimestamp datetime eventtime time ts completetimestamp " +
		"completetime endtimestamp endtime starttimestamp starttime zeitstempel eventdate date epoch unixtime " +
		"timestampms timems")
	// These order events if they hold numbers.
	numberHeadings = strings.Fields("sequencenumber seqno seqnr seqnum seq sequence eventindex eventnumber eventnr " +
		"position pos stepnumber stepno step order t")
	stageHeadings = strings.Fields("lifecycletransition lifecycle")
	labelHeadings = strings.Fields("label caselabel verdict class valid isvalid accept pdcispos casepdcispos anomaly " +
		"isanomaly anomalous normal")
	countHeadings = strings.Fields("count casecount frequency casefrequency freq occurrences cases numberofcases")
)

func plainHeading(heading string) string { return strings.Join(headingWords(heading), "") }

// columnHeaded returns the column with the surest of some headings, or -1.
func columnHeaded(header, known []string) int {
	best, rank := -1, len(known)
	for column, heading := range header {
		if at := slices.Index(known[:rank], plainHeading(heading)); at >= 0 {
			best, rank = column, at
		}
	}
	return best
}

// columnNamed returns the column that an option names by its heading or its number, or -1.
func columnNamed(header []string, name string) int {
	if column := slices.Index(header, name); column >= 0 && name != "" {
		return column
	}
	if number, err := strconv.Atoi(name); err == nil && number >= 1 && number <= len(header) {
		return number - 1
	}
	if plain := plainHeading(name); plain != "" {
		return columnHeaded(header, []string{plain})
	}
	return -1
}

func (t *logTable) headedAs(known []string) int { return columnHeaded(t.header.cells, known) }

// nameColumns names each column by its heading, or by its number if that would not tell it from the others.
func (t *logTable) nameColumns() {
	taken := map[string]bool{"": true, noColumn: true}
	for column := range t.width {
		name := t.header.cell(column)
		if taken[name] {
			name = strconv.Itoa(column + 1)
		}
		t.names, taken[name] = append(t.names, name), true
	}
}

func (t *logTable) name(column int) string { return sheetRow{cells: t.names}.cell(column) }

func isLabel(cell string) bool { return labelOf(cell).sign != 0 }

// A logPlan has the column of each thing that a row says, or -1.
type logPlan struct {
	inCase, activity, time int
	response               int
	date                   int // where the time is only that of the day
	stage, label, count    int
}

func (t *logTable) planLog() (logPlan, error) {
	p := logPlan{date: -1, stage: t.headedAs(stageHeadings)}
	activity, response := t.headedAs(activityHeadings), -1
	if headsSteps(t.header) {
		response = t.headedAs(outputHeadings)
	}
	if activity < 0 && (response >= 0 || t.options["response"] != "") {
		activity = t.headedAs(inputHeadings)
	}
	var faults [6]error
	p.inCase, faults[0] = t.column("case", t.headedAs(caseHeadings))
	p.activity, faults[1] = t.column("activity", activity)
	p.time, faults[2] = t.column("time", t.headedAs(timeHeadings))
	p.label, faults[3] = t.column("case-label", t.holding(labelHeadings, isLabel))
	p.count, faults[4] = t.column("case-count", t.holding(countHeadings, isCount))
	p.response, faults[5] = t.column("response", response)
	if err := cmp.Or(faults[:]...); err != nil {
		return p, err
	}
	for _, column := range []*int{&p.time, &p.label, &p.count, &p.stage, &p.response} {
		if *column == p.inCase || *column == p.activity || *column == p.response && column != &p.response {
			*column = -1
		}
	}
	switch {
	case p.inCase < 0 || p.inCase == p.activity && t.options["case"] == "":
		return p, t.askForCase(p)
	case p.activity < 0 || p.activity == p.inCase:
		others := t.candidates(p.inCase, p.response, p.time)
		return p, t.ask("which column holds the activity of each event?", "activity", others)
	}
	if err := t.findTime(&p); err != nil {
		return p, err
	}
	return p, t.checkSteps(p)
}

// column returns the column that an option names, or the usual one if it is not set.
func (t *logTable) column(option string, usual int) (int, error) {
	name, header := t.options[option], t.header.cells
	if header == nil {
		header = make([]string, t.width)
	}
	switch column := columnNamed(header, name); {
	case name == "":
		return usual, nil
	case name == noColumn:
		return -1, nil
	case column >= 0:
		return column, nil
	}
	return -1, t.ask("no column is headed "+word.Excerpt(name), option, t.allColumns())
}

// holding returns the column with a known heading if most of its cells pass a test, or -1.
func (t *logTable) holding(known []string, test func(cell string) bool) int {
	if column := t.headedAs(known); t.mostly(column, test) {
		return column
	}
	return -1
}

func (t *logTable) mostly(column int, test func(cell string) bool) bool {
	balance := 0
	for _, row := range t.rows {
		if cell := row.cell(column); cell != "" && test(cell) {
			balance++
		} else if cell != "" {
			balance--
		}
	}
	return balance > 0
}

// holdsTimes goes by the first row too, so that bad cells below it are faults and do not hide the column.
func (t *logTable) holdsTimes(column int, kinds ...timestamp.Kind) bool {
	isKind := func(cell string) bool {
		stamp, ok := timestamp.Parse([]byte(cell))
		return ok && slices.Contains(kinds, stamp.Kind)
	}
	return len(t.rows) > 0 && isKind(t.rows[0].cell(column)) || t.mostly(column, isKind)
}

func (t *logTable) allColumns() (columns []int) {
	for column := range t.width {
		columns = append(columns, column)
	}
	return columns
}

// datedColumns returns the columns of dates and times, but not those that pm4py marks as the case's.
func (t *logTable) datedColumns() []int {
	return slices.DeleteFunc(t.allColumns(), func(column int) bool {
		return strings.HasPrefix(t.header.cell(column), "case:") ||
			!t.holdsTimes(column, timestamp.Date, timestamp.Yearless, timestamp.Clock)
	})
}

// findTime looks at the cells where no heading names the time, and joins a date to a time of day.
func (t *logTable) findTime(p *logPlan) error {
	if t.options["time"] == noColumn {
		return nil
	}
	var dates, clocks []int
	for _, column := range t.datedColumns() {
		switch {
		case column == p.inCase || column == p.activity || column == p.response:
		case t.holdsTimes(column, timestamp.Clock):
			clocks = append(clocks, column)
		default:
			dates = append(dates, column)
		}
	}
	days := slices.DeleteFunc(slices.Clone(dates), func(column int) bool {
		return t.has(column, func(cell string) bool { return strings.Contains(cell, ":") })
	})
	if day := t.headedAs([]string{"eventdate", "date"}); slices.Contains(days, day) {
		days = []int{day}
	}
	all, numbered := slices.Concat(dates, clocks), t.holding(numberHeadings, isTime)
	switch {
	case len(days) == 1 && slices.Contains(clocks, p.time):
		p.date = days[0]
	case len(days) == 1 && len(clocks) == 1 && (p.time == days[0] || p.time < 0 && len(dates) == 1):
		p.date, p.time = days[0], clocks[0]
	case p.time >= 0:
	case len(all) == 1:
		p.time = all[0]
	case len(all) > 1:
		return inFileOrder(t.ask("which column gives the order of the events?", "time", all))
	case numbered != p.inCase && numbered != p.activity && numbered != p.response:
		p.time = numbered
	}
	return nil
}

// repeats reports whether two rows have the same cell in a column.
func (t *logTable) repeats(column int) bool {
	seen := map[string]bool{}
	return t.has(column, func(cell string) bool {
		again := seen[cell]
		seen[cell] = true
		return again && cell != ""
	})
}

// candidates returns the columns that may hold a case or an activity, the likelier first.
func (t *logTable) candidates(taken ...int) []int {
	var likely, others []int
	taken = append(taken, t.datedColumns()...)
	for _, column := range t.allColumns() {
		switch {
		case slices.Contains(taken, column):
		case t.repeats(column) && !t.has(column, func(cell string) bool { return cell == "" }):
			likely = append(likely, column)
		default:
			others = append(others, column)
		}
	}
	return append(likely, others...)
}

func (t *logTable) askForCase(p logPlan) error {
	if p.response >= 0 {
		err := t.ask("the rows look like the steps of traces; which column says what trace each belongs to?", "case",
			t.candidates(p.activity, p.response, p.time))
		return orElse(err, "events", "off", unrelatedPairs)
	}
	err := t.ask("this looks like an event log; which column says what case each event belongs to?", "case",
		t.candidates(p.activity, p.time))
	return orElse(err, "events", "off", "the rows are not events")
}

// ask offers columns as the values of an option, each with its first few cells.
func (t *logTable) ask(cause, option string, columns []int) *word.Error {
	const offered, shown = 30, 3
	err := word.Errorf(max(t.header.line, 1), "%s", cause)
	for _, column := range columns[:min(len(columns), offered)] {
		var cells []string
		for _, row := range t.rows {
			if cell := word.Excerpt(row.cell(column)); len(cells) < shown && !slices.Contains(cells, cell) {
				cells = append(cells, cell)
			}
		}
		meaning := cmp.Or(t.header.cell(column), "column "+t.name(column))
		if cells != nil {
			meaning += ", with " + strings.Join(cells, ", ")
		}
		err = orElse(err, option, t.name(column), meaning)
	}
	return err
}

// describe says which columns a plan reads.
func (t *logTable) describe(p logPlan) string {
	var parts []string
	for i, column := range []int{p.inCase, p.activity, p.response, p.date, p.time, p.label, p.count} {
		if column >= 0 {
			role := [...]string{"case", "activity", "output", "date", "time", "label", "count"}[i]
			parts = append(parts, "the "+role+" in "+word.Excerpt(t.name(column)))
		}
	}
	if p.time < 0 {
		return "in the order of the file, with " + word.Enumerate(parts)
	}
	return "with " + word.Enumerate(parts)
}
