package class

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/gramfold/gramfold/core/exercise"
	"github.com/gramfold/gramfold/core/word"
	"github.com/gramfold/gramfold/web/server"
)

// This file has the teacher's view, and the rules that a teacher sets.

// listedMistakes is how many wrong strings are given for an exercise.
const listedMistakes = 10

func (c *Classes) marks(w http.ResponseWriter, r *http.Request) error {
	marks, err := c.table(r)
	return answer(w, marks, err)
}

func (c *Classes) table(r *http.Request) (marks Marks, err error) {
	err = c.read(r, func(v visit) error {
		marks = Marks{Title: v.Title, Rules: v.Rules, Author: v.Role == Author}
		if !v.Platform {
			marks.URL = c.joinLink(r, v.id)
		}
		students, err := v.students()
		for _, slot := range v.Slots {
			marks.Exercises = append(marks.Exercises, Column{slot.Slot, slot.Kind, slot.Title, commonest(students, slot.Slot)})
		}
		for id, s := range students {
			row := Row{ID: id, Name: s.Name, Score: v.score(s), Gradebook: c.Gradebook.Status(v.bucket.Tx(), v.id, id)}
			for _, slot := range v.Slots {
				row.Cells = append(row.Cells, s.Tallies[slot.Slot].Cell)
			}
			marks.Students = append(marks.Students, row)
		}
		return err
	}, teachers...)
	names := collate.New(language.Und, collate.Numeric)
	slices.SortFunc(marks.Students, func(x, y Row) int {
		return cmp.Or(names.CompareString(x.Name, y.Name), strings.Compare(x.ID, y.ID))
	})
	return marks, err
}

// commonest counts each student once for each string on which any of their kept answers was wrong.
func commonest(students map[string]student, slot int) []Mistake {
	counts := map[exercise.Mistake]int{}
	for _, s := range students {
		for _, m := range s.Tallies[slot].Mistakes {
			counts[m]++
		}
	}
	all := make([]Mistake, 0, len(counts))
	for m, n := range counts {
		all = append(all, Mistake{m.Text, m.Accepted, m.Variant, n})
	}
	slices.SortFunc(all, func(x, y Mistake) int {
		return cmp.Or(y.Students-x.Students, len(x.Text)-len(y.Text), strings.Compare(x.Text, y.Text), x.Variant-y.Variant)
	})
	return all[:min(len(all), listedMistakes)]
}

// marksCSV leaves a cell empty if it has no score.
func (c *Classes) marksCSV(w http.ResponseWriter, r *http.Request) error {
	marks, err := c.table(r)
	if err != nil {
		return err
	}
	rows := [][]string{{"student", "score"}}
	for i, column := range marks.Exercises {
		rows[0] = append(rows[0], fmt.Sprintf("%d. %s", i+1, word.Cell(column.Title)))
	}
	for _, student := range marks.Students {
		row := []string{word.Cell(student.Name), figure(student.Score)}
		for _, cell := range student.Cells {
			row = append(row, figure(cell.Score))
		}
		rows = append(rows, row)
	}
	w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	w.Header().Set("Content-Disposition", `attachment; filename="marks.csv"`)
	w.Header().Set("Cache-Control", "no-store")
	_ = csv.NewWriter(w).WriteAll(rows) // The client has gone.
	return nil
}

func figure(score *int) string {
	if score == nil {
		return ""
	}
	return strconv.Itoa(*score)
}

func (c *Classes) script(w http.ResponseWriter, r *http.Request) error {
	var script Script
	var tasks []task
	var author bool
	err := c.read(r, func(v visit) error {
		author = v.Role == Author
		id := r.PathValue("student")
		s, err := v.student(id)
		if err == nil {
			script.Name = s.Name
			tasks, err = v.tasks(id, s)
		}
		return err
	}, teachers...)
	for _, t := range tasks {
		sheet := Sheet{Item: t.item(r.Context())}
		for _, a := range t.work.History {
			attempt := Attempt{Received: a.Received, Answer: a.Answer}
			if a.Verdict != nil && author {
				attempt.Mark = &a.Verdict.Full
			} else if a.Verdict != nil {
				attempt.Mark = &a.Verdict.Shown
			}
			sheet.History = append(sheet.History, attempt)
		}
		script.Items = append(script.Items, sheet)
	}
	return answer(w, script, err)
}

func (c *Classes) rule(w http.ResponseWriter, r *http.Request) error {
	var change json.RawMessage
	if err := c.decode(w, r, &change, teachers...); err != nil {
		return err
	}
	var rules Rules
	err := c.write(r, func(v visit) error {
		// Fields that the change lacks keep their values.
		decoder := json.NewDecoder(bytes.NewReader(change))
		decoder.DisallowUnknownFields()
		if decoder.Decode(&v.Rules) != nil || v.Attempts < 0 {
			return server.Refuse(http.StatusBadRequest,
				`The rules are "attempts", a whole number or 0 for no limit, and "locked" and "closed", true or false.`)
		}
		rules = v.Rules
		return v.save()
	}, teachers...)
	return answer(w, rules, err)
}

func (c *Classes) delete(w http.ResponseWriter, r *http.Request) error {
	return done(w, c.write(r, func(v visit) error { return c.Delete(v.bucket.Tx(), v.id) }, teachers...))
}
