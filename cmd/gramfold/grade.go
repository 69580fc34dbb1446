package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/engine"
	"github.com/gramfold/gramfold/core/engine/page"
	"github.com/gramfold/gramfold/core/exercise"
	"github.com/gramfold/gramfold/core/word"
)

// A marker grades files against one set of exercises.
type marker struct {
	*session
	set    exercise.Set
	seed   string
	item   int           // the only exercise to grade, from 1, or 0 for all
	faults map[int]error // of the exercises that cannot be posed, by index
}

// A submission is one student's file, marked.
type submission struct {
	student, seed string
	marks         []exercise.Mark // one for each exercise, or one in all for an unreadable file
}

// total returns the score of some marks as text, or "" if one of them has none.
func total(marks ...exercise.Mark) string {
	if score, scored := exercise.Total(marks...); scored {
		return strconv.Itoa(score)
	}
	return ""
}

func (s *session) grade() *cobra.Command {
	m := &marker{session: s}
	var table bool
	cmd := &cobra.Command{
		Use:   "grade EXERCISE ANSWER",
		Short: "Mark an answer, or a folder of them",
		Long: `Mark an answer: "score: N", from 0 to 100, and then the feedback.
An answer that is too complex to judge gets "score: none", and so does its set.

ANSWER is a file of answers that a student downloaded, a model, or a text file
with a string, a sample or a prediction. For a folder of them the result is CSV.
The exit code is 0 whatever the score.`,
		Example: "  gramfold grade exercise.json answer.re\n  gramfold grade week1.json handed-in > marks.csv",
		Args:    arguments(2, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := m.open(args[0], cmd.Flag("item").Changed); err != nil {
				return in("exercise", err)
			}
			if info, err := os.Stat(args[1]); table || err == nil && info.IsDir() {
				return m.writeTable(args[0], args[1])
			}
			marked, err := m.mark(args[1])
			if err != nil {
				return err
			}
			return m.print(marked)
		},
	}
	cmd.Flags().BoolVar(&table, "csv", false, "write CSV, as for a folder")
	cmd.Flags().StringVar(&m.seed, "seed", "", "grade the variant of this `SEED`, whatever the file says")
	cmd.Flags().IntVar(&m.item, "item", 0, "grade only exercise `N` of a set, counted from 1")
	return cmd
}

// open reads the set, and finds its faults before any student is blamed for them.
// A faulty exercise does not stop the others.
func (m *marker) open(path string, oneItem bool) error {
	text, err := m.read("exercise", path)
	if err != nil {
		return err
	}
	if m.set, err = exercise.ReadSet(text); err != nil {
		return err
	}
	if oneItem && (m.item < 1 || m.item > len(m.set.Items)) {
		return fmt.Errorf("--item must be from 1 to %d", len(m.set.Items))
	}
	m.faults = map[int]error{}
	indexes := m.indexes()
	for _, i := range indexes {
		e, err := m.set.Variant(i, "")
		if err == nil {
			_, err = exercise.Pose(budget.New(exercise.Work, nil), e)
		}
		if err != nil {
			m.faults[i] = err
		}
	}
	if len(m.faults) == len(indexes) {
		return m.set.Blame(indexes[0], m.faults[indexes[0]])
	}
	for _, i := range indexes {
		if err := m.faults[i]; err != nil {
			note("gramfold: %s", word.Printable(m.set.Blame(i, err).Error()))
		}
	}
	return nil
}

func (m *marker) indexes() (all []int) {
	for i := range m.set.Items {
		if m.item == 0 || m.item == i+1 {
			all = append(all, i)
		}
	}
	return all
}

func (m *marker) mark(path string) (submission, error) {
	text, err := m.read("answer", path)
	if fault, ok := errors.AsType[*engine.Fault](err); ok {
		// The file is there, but is not text.
		return unreadable(&word.Error{Line: fault.Line, Message: fault.Message}), nil
	} else if err != nil {
		return submission{}, err
	}
	file, bare, err := exercise.ReadAnswers(path, text)
	indexes := m.indexes()
	switch {
	case err != nil:
		return unreadable(err), nil
	case bare && len(indexes) > 1:
		return submission{}, fmt.Errorf("this is one answer, and the set has %d exercises: say which with --item",
			len(indexes))
	}
	marked := submission{student: file.Student, seed: cmp.Or(m.seed, file.Seed)}
	file.Seed = marked.seed
	entries, err := m.entries(path, file, bare)
	if err != nil {
		return marked, err
	}
	posed := page.PoseRequest{Set: m.set.Posing(entries), Seed: marked.seed}
	for _, posed.Index = range indexes {
		mark, err := m.markOne(page.GradeRequest{PoseRequest: posed, Answer: entries[posed.Index].Answer})
		if err != nil {
			return marked, in("exercise", m.set.Blame(posed.Index, err))
		}
		marked.marks = append(marked.marks, mark)
	}
	return marked, nil
}

// entries returns a file's answer to each exercise. A bare answer stands for any.
func (m *marker) entries(path string, file exercise.Answers, bare bool) ([]exercise.Entry, error) {
	if bare {
		entries := make([]exercise.Entry, len(m.set.Items))
		for i, e := range m.set.Items {
			entries[i] = exercise.Entry{Draw: e.Draw, Answer: file.Answers[0].Answer}
		}
		return entries, nil
	}
	host, release := m.host()
	defer release()
	matching, err := m.set.Match(host.Budget(exercise.Work), file)
	for _, stray := range matching.Strays {
		name := cmp.Or(stray.Title, stray.ID, stray.Text)
		note("gramfold: %s", word.Printable(path+": the set has no exercise for the answer "+word.Excerpt(name)))
	}
	return matching.Entries, err
}

// markOne gives no score where the exercise, or the student's variant of it, is at fault.
func (m *marker) markOne(request page.GradeRequest) (exercise.Mark, error) {
	err := m.faults[request.Index]
	if err == nil {
		host, release := m.host()
		defer release()
		var mark *exercise.Mark
		if mark, err = page.Grade(host, request); err == nil {
			return *mark, nil
		}
		if len(m.indexes()) == 1 || engine.FaultOf(err).Kind != engine.BadInput {
			return exercise.Mark{}, err
		}
	}
	return exercise.Mark{Unjudged: true, Summary: "This exercise cannot be marked: " + err.Error() + "."}, nil
}

func unreadable(err error) submission {
	return submission{marks: []exercise.Mark{exercise.Unreadable(err)}}
}

func (m *marker) print(marked submission) error {
	lines := []string{"score: " + cmp.Or(total(marked.marks...), "none")}
	for i, mark := range marked.marks {
		indent := ""
		if len(marked.marks) > 1 {
			heading := fmt.Sprintf("%d. %s: %s", i+1, m.set.Items[i].Title, cmp.Or(total(mark), "no score"))
			lines, indent = append(lines, "", heading), "  "
		}
		for _, line := range mark.Lines() {
			lines = append(lines, indent+line)
		}
	}
	for i, line := range lines {
		lines[i] = word.Printable(line)
	}
	_, err := fmt.Println(strings.Join(lines, "\n"))
	return err
}
