package main

import (
	"encoding/csv"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gramfold/gramfold/core/word"
)

// writeTable writes a row of CSV for each file at or below root. One that cannot
// be marked has no score, and the reason as its feedback.
func (m *marker) writeTable(exercisePath, root string) error {
	paths, err := handedIn(exercisePath, root)
	if err != nil {
		return err
	}
	table := csv.NewWriter(os.Stdout)
	header := []string{"file", "student", "seed", "score"}
	if indexes := m.indexes(); len(indexes) > 1 {
		for _, i := range indexes {
			header = append(header, fmt.Sprintf("%d. %s", i+1, word.Cell(m.set.Items[i].Title)))
		}
	}
	rows := [][]string{append(header, "feedback")}
	for _, path := range paths {
		rows = append(rows, m.row(root, path, len(rows[0])))
	}
	return table.WriteAll(rows)
}

func (m *marker) row(root, path string, width int) []string {
	marked, err := m.mark(path)
	name := path
	if inside, err := filepath.Rel(root, path); err == nil && inside != "." {
		name = inside
	}
	row := make([]string, width)
	copy(row, []string{word.Cell(filepath.ToSlash(name)), word.Cell(marked.student), word.Cell(marked.seed)})
	if err != nil {
		note("gramfold: %s", word.Printable(name+": "+err.Error()))
		row[width-1] = word.Cell("Not marked: " + err.Error())
		return row
	}
	row[3] = total(marked.marks...)
	var feedback []string
	for i, mark := range marked.marks {
		said := strings.Join(append([]string{mark.Summary}, mark.Notes...), " ")
		if len(marked.marks) == 1 {
			feedback = append(feedback, said)
			continue
		}
		row[4+i] = total(mark)
		if mark.Score < 100 {
			feedback = append(feedback, fmt.Sprintf("(%d) %s", i+1, said))
		}
	}
	row[width-1] = word.Cell(strings.Join(feedback, " "))
	return row
}

// handedIn lists the files at or below root, but for hidden ones, the exercise,
// and the table that is being written.
func handedIn(exercisePath, root string) (paths []string, err error) {
	if root == "-" {
		return []string{root}, nil
	}
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return []string{root}, err
	}
	output, _ := os.Stdout.Stat()
	err = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(root, name)
		if err != nil {
			paths = append(paths, path) // Its row will give the reason.
			return nil                  //nolint:nilerr // One bad folder does not stop the rest.
		}
		hidden := name != "." && strings.HasPrefix(entry.Name(), ".")
		switch info, _ := entry.Info(); {
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || entry.IsDir() || sameFile(path, exercisePath) || os.SameFile(info, output):
		case entry.Type().IsRegular():
			paths = append(paths, path)
		default:
			note("gramfold: skipped %s, which is not a plain file", word.Printable(path))
		}
		return nil
	})
	if err == nil && paths == nil {
		err = fmt.Errorf("%s holds no answers", root)
	}
	return paths, err
}
