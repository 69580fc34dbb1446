package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/engine"
	"github.com/gramfold/gramfold/core/format/samples"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/trace"
	"github.com/gramfold/gramfold/core/word"
)

func (s *session) test() *cobra.Command {
	var explain, scores, named bool
	wanted := trace.Options{Unseen: true}
	cmd := &cobra.Command{
		Use:     "test MODEL [SAMPLE]",
		Short:   "Print accept or reject for each example, or a transducer's output",
		Example: "  echo aabb | gramfold test anbn.cg",
		Args:    arguments(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			language, err := s.load(cmd, args[0])
			if err != nil {
				return err
			}
			likely, ok := language.(model.Probabilistic)
			if scores && !ok {
				return fmt.Errorf(`--scores needs probabilities, and a model of kind %s has none: learn one with `+
					`"gramfold learn alergia SAMPLE", or write a .pfa file or a grammar with weights`, language.Kind())
			}
			options := readerOptions(cmd)
			_, pairs := language.(model.Transduction)
			s.reading = samples.ForModel
			var text string
			var cases []samples.Case
			if language.Alphabet().Tagged() { // Its rows are read as they stand, from a file of any name.
				text, err = s.read(word.Examples, samplePath(args))
			} else {
				text, cases, err = s.readCases(word.Examples, samplePath(args), options, pairs, language.Alphabet().Notation())
			}
			if err != nil {
				return err
			}
			if wanted.Count < 1 || wanted.Count > trace.MaxListed {
				return fmt.Errorf("--parses must be from 1 to %d", trace.MaxListed)
			}
			return s.within(func(b *budget.Budget) error {
				tests, err := samples.ScanTestsOf(language, text, options)
				if err != nil {
					return in(word.Examples, err)
				}
				explain = explain || cmd.Flags().Changed("parses")
				for _, name := range s.folders[word.Examples] {
					cases = append(cases, samples.Case{Name: name})
				}
				if named || explain && cases != nil {
					tests = withNames(tests, cases)
				}
				if scores {
					return printScores(b, likely, tests)
				}
				if explain {
					return printReports(b, language, tests, wanted)
				}
				return printVerdicts(b, language, tests)
			})
		},
	}
	cmd.Flags().BoolVar(&explain, "explain", false, "also print each string's parses and steps, or where it stops")
	cmd.Flags().IntVar(&wanted.Count, "parses", 3, "explain at most `N` parses of a string")
	cmd.Flags().BoolVar(&scores, "scores", false, "print the base-2 logarithm of each string's smoothed probability")
	cmd.Flags().BoolVar(&named, "names", false, "begin each answer with its file, its case or its line, and a tab")
	cmd.MarkFlagsMutuallyExclusive("scores", "explain")
	cmd.MarkFlagsMutuallyExclusive("scores", "parses")
	addReaderFlags(cmd)
	addModelFlags(cmd)
	return cmd
}

// withNames names each test by its case, if a log or a folder has one for each, or else by its line.
func withNames(tests iter.Seq[samples.Test], cases []samples.Case) iter.Seq[samples.Test] {
	return func(yield func(samples.Test) bool) {
		next := 0
		for test := range tests {
			test.Case = strconv.Itoa(test.Line)
			if next < len(cases) {
				test.Case = cases[next].Name
			}
			if next++; !yield(test) {
				return
			}
		}
	}
}

// printAnswer prints the line for a test, after its name if it has one.
func printAnswer(out io.Writer, test samples.Test, answer string) {
	if strings.ContainsFunc(test.Case, unicode.IsControl) {
		answer = word.InQuotes(test.Case) + "\t" + answer
	} else if test.Case != "" {
		answer = test.Case + "\t" + answer
	}
	fmt.Fprintln(out, answer)
}

// faultAt gives an error the place of the test that it arose in.
func faultAt(test samples.Test, err error) error {
	fault := engine.FaultOf(err)
	fault.Source, fault.Line = word.Examples, test.Line
	return fault
}

func printVerdicts(b *budget.Budget, language model.Language, tests iter.Seq[samples.Test]) error {
	if t, ok := language.(model.Transduction); ok {
		return printOutputs(b, t, tests)
	}
	_, settled := language.(model.Structured) // or the user has been told that it is not
	out := bufio.NewWriter(os.Stdout)
	labelled, right := 0, 0
	for test := range tests {
		if test.Shape != nil && !settled {
			note("This model has no structures, so a structure is judged by its words.")
			settled = true
		}
		accepted, err := engine.Accepts(b, language, test)
		if err != nil {
			return errors.Join(faultAt(test, err), out.Flush())
		}
		verdict, label := "reject", "-"
		if accepted {
			verdict, label = "accept", "+"
		}
		printAnswer(out, test, verdict)
		if test.Label != "" {
			labelled++
		}
		if test.Label == label {
			right++
		}
	}
	err := out.Flush()
	if labelled > 0 {
		note("%d of %d verdicts agree with their labels.", right, labelled)
	}
	return err
}

// printScores gives nine decimals, which fix a probability to nine digits.
func printScores(b *budget.Budget, p model.Probabilistic, tests iter.Seq[samples.Test]) error {
	out := bufio.NewWriter(os.Stdout)
	for test := range tests {
		score, err := p.LogProbability(b, p.Alphabet().Word(test.Names...))
		if err != nil {
			return errors.Join(faultAt(test, err), out.Flush())
		}
		// Adding 0 takes the sign from -0.
		printAnswer(out, test, strconv.FormatFloat(math.Round(score*1e9)/1e9+0, 'f', -1, 64))
	}
	return out.Flush()
}

// printReports prints each string with its verdict, and its report indented below.
func printReports(
	b *budget.Budget, language model.Language, tests iter.Seq[samples.Test], options trace.Options,
) error {
	out := bufio.NewWriter(os.Stdout)
	for test := range tests {
		report, err := trace.Explain(b, language, test.Names, test.Shape, options)
		if err != nil {
			return errors.Join(faultAt(test, err), out.Flush())
		}
		verdict := ": reject"
		if report.Output != "" {
			verdict = " -> " + report.Output
		} else if report.Accepted {
			verdict = ": accept"
		}
		printAnswer(out, test, word.Escaped(language.Alphabet().FormatWith(test.Names)+verdict))
		for _, line := range report.Lines() {
			fmt.Fprintln(out, "  "+line)
		}
	}
	return out.Flush()
}

// widened returns a model that lists the new letters and tags of all the tests, so that no line widens it again.
// It says which tags are new, since they may be mistyped.
func widened(t model.Transduction, tests iter.Seq[samples.Test]) model.Transduction {
	var names []string
	for test := range tests {
		for _, name := range test.Names {
			if !t.Alphabet().Has(name) {
				names = append(names, name)
			}
		}
	}
	tags := slices.DeleteFunc(word.NewAlphabet(names...).Listed(), func(name string) bool { return !word.IsTagName(name) })
	if len(tags) > 0 {
		note("No rule names %s of these, such as %s. Forms are made as if such a tag were not there.",
			word.Counted(len(tags), "tag"), word.Excerpt(tags[0][len(word.TagName("")):]))
	}
	return model.Widen(t, names).(model.Transduction)
}

func printOutputs(b *budget.Budget, t model.Transduction, tests iter.Seq[samples.Test]) error {
	if t.Alphabet().Tagged() { // A table may give thousands of rules, and each widening copies them.
		t = widened(t, tests)
	}
	out := bufio.NewWriter(os.Stdout)
	pairs, right, translator := 0, 0, model.NewTranslator(t)
	for test := range tests {
		output, err := translator.Output(b, test.Names)
		if err != nil {
			return errors.Join(faultAt(test, err), out.Flush())
		}
		if test.Output != "" {
			pairs++
			if test.Output == output {
				right++
			}
		}
		switch {
		case output == "":
			output = "reject"
		case output == "reject" && t.Outputs().Graphemes(): // Quotes tell an output from the verdict.
			output = `"r"eject`
		case output == "reject":
			output = `"reject"`
		}
		printAnswer(out, test, output)
	}
	err := out.Flush()
	if pairs > 0 {
		note("%d of %d outputs agree with their pairs.", right, pairs)
	}
	return err
}
