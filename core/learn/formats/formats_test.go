package formats_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/format/samples"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/formats"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/compare"
	"github.com/gramfold/gramfold/core/step"
)

func Example() {
	sample, _, _ := samples.ReadData("4 May 1999\n21 Oct 2015\n30 Jun 2002\n", "", nil)
	result, _ := formats.Format.Learn(learn.Task{Sample: sample})
	dates := result.Language()
	for _, line := range []string{"17 Feb 1848", "17 Feb 48"} {
		accepted, _ := dates.Accepts(nil, dates.Alphabet().Read(line))
		fmt.Println(line, accepted)
	}
	// Output:
	// 17 Feb 1848 true
	// 17 Feb 48 false
}

// failer is what a test and a property have in common.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// taskOf takes lines that two spaces separate.
func taskOf(t failer, examples, counter string) learn.Task {
	t.Helper()
	lines := strings.NewReplacer("  ", "\n")
	s, err := samples.Read(lines.Replace(examples), lines.Replace(counter), map[string]string{"symbols": "text"})
	if err != nil {
		t.Fatalf("%v", err)
	}
	return learn.Task{Sample: s}
}

func learned(t failer, task learn.Task) model.Language {
	t.Helper()
	result, err := formats.Format.Learn(task)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return result.Language()
}

// same fails unless m has the language of an expression, or of another model.
func same(t failer, m model.Language, want any) {
	t.Helper()
	if text, ok := want.(string); ok {
		var err error
		if want, err = format.Read("regexp", text, nil); err != nil {
			t.Fatalf("%v", err)
		}
	}
	result, err := compare.Languages(nil, m, want.(model.Language), compare.Options{})
	if err != nil {
		t.Fatalf("%v", err)
	}
	if w := result.Witness; w != nil {
		got, _ := format.Write("regexp", m)
		t.Fatalf("%s is wrong about %s", got, w.Alphabet.Format(w.Word))
	}
}

func TestTypedLinesGiveTheMeantFormat(t *testing.T) {
	for _, c := range [][2]string{
		{`\d{4}-\d{2}-\d{2}`, "2021-03-14  1998-11-30  2005-07-09  2016-10-22  1979-05-26"},
		{`\d{4}-\d{2}-\d{2}`, "2021-03-14"},
		{`\d{1,2}:\d{2}[ap]m`, "9:05am  11:40pm  7:15pm  12:30am  6:00am  10:59pm"},
		{`[+-]?\d+(\.\d+)?`, "+2.5  -31.75  0.081  17  -4  250.0  +93"},
		{`\$\d{1,3}(,\d{3})*\.\d{2}`, "$1,234.56  $12.00  $999.99  $1,000,000.00  $5.10  $45,300.25"},
		{`(\(\d{3}\) |\d{3}-)\d{3}-\d{4}`, "(555) 123-4567  555-123-4567  (212) 867-5309  303-904-2218  415-555-0199"},
		{`\d+\.\d+\.\d+(-[a-z]+)?`, "1.0.0  2.3.1-beta  0.9.12  10.4.0-alpha  3.2.7-rc  1.11.5"},
		{`\d+\.\d+(\.\d+)?`, "1.2  1.2.3  10.04  2.0.15  3.11"},
		{`#([0-9a-f]{3}|[0-9a-f]{6})`, "#fff  #a1b2c3  #000  #ff8800  #e4e  #336699"},
		{`[0-9a-f]{2}(-[0-9a-f]{2}){5}`, "00-14-22-01-23-45  a4-5e-60-c1-9b-7f  08-00-27-13-69-77"},
		{`[0-9a-f]{6}-[0-9a-f]{2}-[0-9a-f]{4}`, "3fa9c1-41-b72c  00e1ab-17-9d0e  c47a02-90-11f3"},
		{`[A-Z]\d{3}`, "A123  B456  C789  D012"},
		{`[a-z]+([A-Z][a-z]+)*`, "openFile  id  toUpperCase  stop  maxLineWidthHint"},
		{`(/[a-z]+)+`, "/srv  /usr/lib  /home/ann/notes"},
		{`[a-z]+=\d+(&[a-z]+=\d+)*`, "n=4  from=10&to=250  w=3&h=80&dpi=300  id=71"},
		{`\d+h(\d+m)?|\d+m`, "2h15m  40m  3h  11h5m  7m  12h"},
		{`[a-z]+\.(gif|zip)`, "cat.gif  backup.zip  spinner.gif  src.zip"},
		{`[А-ЯЁ][а-яё]+ [А-ЯЁ][а-яё]+`, "Иван Петров  Анна Смирнова  Мария Ли"},
		{`\d{4}年\d+月`, "2024年1月  1999年12月  2010年6月"},
		{`\d{2}:\d{2}|\d{4}-\d{2}-\d{2}`, "2024-01-15  09:31  1998-12-30  23:58  2010-06-07  12:04"},
		{`(Mon|Fri) \d+`, "Mon 3  Fri 14  Mon 250  Fri 8  Mon 61"},
		{`(\d+)?`, "ε  7  42  365"},
		{`a+b+`, "ab  aab  abbb  aaabb"},
		{`(ab)+`, "ab  abab  ababab"},
		{`(ho)+!`, "ho!  hoho!  hohoho!"},
	} {
		t.Run(c[0], func(t *testing.T) { same(t, learned(t, taskOf(t, c[1], "")), c[0]) })
	}
}

func TestCounterExamplesNarrowJustEnough(t *testing.T) {
	for _, c := range [][3]string{
		{`([01]\d|2[0-3]):[0-5]\d`, "08:31  13:00  22:48  07:15", "24:00  12:60"},
		{`\d{1,3}`, "7  42  365", "1000"},
		{`0|[1-9]\d*`, "7  402  36  15990", "007"},
		{`\d*[02468]`, "12  4  100  38  56", "7  13  101"},
		{`[a-z]+\.(pdf|png|txt)`, "a.pdf  notes.txt  photo.png  budget.pdf", "virus.exe"},
		{`\d+(,\d+){0,3}`, "5  10,2  3,44,5  6,7,80,9", "1,2,3,4,5"},
	} {
		t.Run(c[0], func(t *testing.T) { same(t, learned(t, taskOf(t, c[1], c[2])), c[0]) })
	}
}

func TestWidthsAreAsTheOptionSays(t *testing.T) {
	for widths, want := range map[string]string{"likely": `\d{3}-\d+`, "seen": `\d{3}-\d{3,5}`, "any": `\d+-\d+`} {
		task := taskOf(t, "030-1234  089-555  040-98765", "")
		task.Settings = learn.Settings{"widths": widths}
		same(t, learned(t, task), want)
	}
}

func TestWordsAreSymbolsInSentences(t *testing.T) {
	s, _, _ := samples.ReadData("lock get unlock\nlock put get unlock\nlock put unlock\nlock get get put unlock", "", nil)
	m := learned(t, learn.Task{Sample: s})
	for line, want := range map[string]bool{"lock put put put put unlock": true, "lock get": false, "lock unlock": false} {
		if got, _ := m.Accepts(nil, m.Alphabet().Read(line)); got != want {
			t.Errorf("%s: accepted is %v", line, got)
		}
	}
}

func TestARareFormInALargeColumnIsFound(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	lines := []string{"n/a", "n/a"}
	for range 20_000 {
		lines = append(lines, fmt.Sprintf("%03d-%04d", random.IntN(1000), random.IntN(10_000)))
	}
	same(t, learned(t, taskOf(t, strings.Join(lines, "  "), "")), `\d{3}-\d{4}|[a-z]/[a-z]`)
}

func TestALongLineIsRefused(t *testing.T) {
	_, err := formats.Format.Learn(taskOf(t, strings.Repeat("a1", 501), ""))
	if !errors.Is(err, budget.ErrExhausted) || !strings.Contains(err.Error(), "limit is 1000") {
		t.Errorf("got %v", err)
	}
}

func TestStepsLeadFromTheExamplesToTheResult(t *testing.T) {
	task := taskOf(t, "2.5 kg  40 kg  7.25 kg  120 kg", "")
	var reasons []string
	var models []model.Language
	task.Listen = func(s step.Step) {
		m, _ := s.Model()
		reasons, models = append(reasons, s.Reason), append(models, m.(model.Language))
	}
	result := learned(t, task)
	same(t, models[0], `(2\.5|40|7\.25|120) kg`)
	same(t, models[len(models)-1], result)
	if !slices.Contains(reasons, "Only some lines have a part such as “.5”, so it is optional.") {
		t.Errorf("the reasons are %q", reasons)
	}
}

func TestARunnerUpDropsTheKeywords(t *testing.T) {
	result, _ := formats.Format.Learn(taskOf(t, "cat.gif  backup.zip  spinner.gif  src.zip", ""))
	for _, c := range result.Candidates[1:] {
		m := c.Model.(model.Language)
		if wider, _ := m.Accepts(nil, m.Alphabet().Read("song.wav")); wider && c.Witness.Accepted {
			return
		}
	}
	t.Error("no runner-up takes another ending")
}
