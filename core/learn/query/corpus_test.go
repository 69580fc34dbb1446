package query_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/teacher"
	"github.com/gramfold/gramfold/core/model"
)

// A corpusMachine is a public machine, with the size of its minimal form.
type corpusMachine struct {
	model.Language
	path   string
	states int
}

func corpus(t testing.TB) (machines []corpusMachine) {
	folder := os.Getenv("GRAMFOLD_CORPUS")
	if folder == "" {
		t.Skip("GRAMFOLD_CORPUS is not set")
	}
	sources, err := os.ReadFile(filepath.Join(folder, "SOURCES.md"))
	rows := regexp.MustCompile(
		`\| ((?:dot|tomita|mlregtest)/\S+\.(dot|att)) \| \d+ \| \d+ \| (\d+) \|`).FindAllStringSubmatch(string(sources), -1)
	if err != nil || len(rows) == 0 {
		t.Fatalf("no sizes: %v", err)
	}
	for _, row := range rows {
		text, err := os.ReadFile(filepath.Join(folder, row[1]))
		if err != nil {
			t.Fatal(err)
		}
		size, _ := strconv.Atoi(row[3])
		machines = append(machines, corpusMachine{read(t, row[2], string(text)), row[1], size})
	}
	return machines
}

// TestCorpus learns each machine back, from the model and through tests alone.
func TestCorpus(t *testing.T) {
	for _, m := range corpus(t) {
		t.Run(m.path, func(t *testing.T) {
			for _, learner := range learners {
				for _, adequate := range []*teacher.Adequate{knowing(t, m.Language), blackBox(m.Language)} {
					_, got := run(t, learner, learn.Task{Adequate: adequate})
					if states(got) != m.states {
						t.Fatalf("%s finds %d states, not %d, after %+v", learner.ID, states(got), m.states, adequate.Counts())
					}
					mustAgree(t, got, m.Language)
				}
			}
		})
	}
}

// BenchmarkConformance gives the mean queries to learn and to test each machine of the corpus as
// a program, and the share of results that are exact. Each run has the next seed.
func BenchmarkConformance(b *testing.B) {
	for _, m := range corpus(b) {
		for _, learner := range learners {
			b.Run(learner.ID+"/"+strings.TrimSuffix(m.path, filepath.Ext(m.path)), func(b *testing.B) {
				var seed, learning, tests, exact int
				for b.Loop() {
					seed++
					adequate := blackBox(m.Language)
					_, got := run(b, learner, learn.Task{Adequate: adequate, Settings: learn.Settings{"seed": strconv.Itoa(seed)}})
					learning, tests = learning+adequate.Counts().Queries, tests+adequate.Counts().TestQueries
					if states(got) == m.states { // A hypothesis with all the states of its target is that target.
						mustAgree(b, got, m.Language)
						exact++
					}
				}
				b.ReportMetric(float64(m.states), "states")
				b.ReportMetric(float64(learning)/float64(seed), "queries/op")
				b.ReportMetric(float64(tests)/float64(seed), "tests/op")
				b.ReportMetric(float64(exact)/float64(seed), "exact/op")
			})
		}
	}
}
