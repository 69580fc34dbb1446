package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/engine"
	"github.com/gramfold/gramfold/core/format/samples"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/statement"
	"github.com/gramfold/gramfold/core/word"
)

func (s *session) learn() *cobra.Command {
	var out output
	var program oracleFlags
	var stats bool
	cmd := &cobra.Command{
		Use:   "learn LEARNER [SAMPLE]",
		Short: "Learn a model from a sample",
		Example: `  gramfold learn reversible sample.txt -o automaton.svg
  gramfold learn bp structures.txt -k 2 --all
  gramfold learn congruential --target dyck.cfg --examples 5
  gramfold learn regular sample.txt --oracle ./is-valid.sh
  gramfold learn auto seeds/ --check 'python3 -m json.tool {}' --to ebnf
  gramfold learn lsharp --oracle ./server.sh --mealy --alphabet "open send close"`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := cmp.Or(out.check(), program.validate(cmd, args[0])); err != nil {
				return err
			}
			if program.check != "" {
				s.reading = samples.ForProgram
			}
			request, err := s.learnRequest(cmd, args)
			if err != nil {
				return err
			}
			start := time.Now()
			job, result, err := s.run(request, program)
			if stats {
				printStats(time.Since(start), result, err)
			}
			if err != nil {
				return err
			}
			if job.Pick != nil {
				s.printStatement(result)
			}
			printDoubt(result.Doubt)
			s.printOverruled(result)
			if result.HeldOut != nil {
				note("held out: %s", result.HeldOut)
			}
			if (stats || isTerminal(os.Stderr)) && !request.Settings.Bool("all") {
				defer s.printRemarks(job, result)
			}
			return s.writeResult(out, result, request.Settings.Bool("all"))
		},
	}
	takeLearner(cmd)
	out.addFlags(cmd)
	program.add(cmd)
	cmd.Flags().BoolVar(&stats, "stats", false, "write counts and the time taken to standard error")
	return cmd
}

// run learns, with a progress bar at a terminal, and prints the result's notes.
func (s *session) run(request engine.LearnRequest, flags oracleFlags) (*engine.Job, *learn.Result, error) {
	ctx, release := s.withTimeout()
	defer release()
	program, err := s.openProgram(ctx, flags, request.Examples)
	if err != nil {
		return nil, nil, err
	}
	job, err := program.prepare(request)
	if err != nil {
		return nil, nil, cmp.Or(err, program.close())
	}
	report, erase := progressBar(program.log.Queries)
	job.Report = report
	var result *learn.Result
	if err = program.vet(job.Sample); err == nil {
		result, err = job.Run()
	}
	erase()
	stopped := program.stopNote()
	if err = cmp.Or(program.close(), err); err != nil {
		return nil, nil, job.ExplainPresented(err, "--examples")
	}
	learner := job.Learner
	if job.Pick != nil {
		learner = job.Selection.Plan[job.Attempt].Learner
		note("%s", job.Pick)
	}
	for _, text := range result.Notes {
		note("%s", text)
	}
	if !result.Complete && stopped != "" {
		note("%s", stopped)
	} else if !result.Complete && len(result.Notes) == 0 {
		advice := ""
		if slices.ContainsFunc(learner.Options, func(o learn.Option) bool { return o.Name == "effort" }) {
			advice = " A larger --effort searches longer."
		}
		note("The search is incomplete: this is the best result found within the budget.%s", advice)
	}
	return job, result, nil
}

// printStatement says what the language is, if there is a short way to. Rules are their own statement.
func (s *session) printStatement(result *learn.Result) {
	if result.Candidates[0].Model.Kind() == model.Rewrite { // Its statement is its rules, which may be thousands.
		return
	}
	host, release := s.host()
	defer release()
	said, _ := statement.Of(host.Budget(budget.Unlimited), result.Candidates[0].Model)
	if said != nil && said.Form != statement.Rules {
		note("language: %s", said)
	}
}

func printDoubt(doubt *learn.Doubt) {
	if doubt == nil {
		return
	}
	note("doubt: %s", doubt.Reason)
	if doubt.Question != "" {
		note("question: %s", doubt.Question)
	}
}

// printOverruled lists the lines that the result goes against, or says how to allow some.
func (s *session) printOverruled(result *learn.Result) {
	var text strings.Builder
	for _, line := range result.Overruled {
		label := "-"
		if line.Positive {
			label = "+"
		}
		fmt.Fprintf(&text, "overruled: %s: %s %s\n", s.place(line.Place), label, line.Text)
	}
	if result.Offer != "" {
		fmt.Fprintf(&text, "%s To get it, and a list of those lines, add --errors auto.\n", result.Offer)
	}
	fmt.Fprint(os.Stderr, text.String())
}

// maxMarked is as many line numbers as fit on a line.
const maxMarked = 12

// printRemarks says whether the result agrees with the target, which examples it rests
// on, and which strings would settle its rivals.
func (s *session) printRemarks(job *engine.Job, result *learn.Result) {
	host, release := s.host()
	defer release()
	if agreement := job.JudgeResult(host, result); agreement != nil {
		note("target: %s", agreement.Text)
	}
	var lines []string
	for _, place := range result.Candidates[0].Marked {
		lines = append(lines, cmp.Or(word.Escaped(s.fileAt(place)), strconv.Itoa(place.Line)))
	}
	if len(lines) > maxMarked {
		lines = append(lines[:maxMarked], fmt.Sprintf("and %d more", len(lines)-maxMarked))
	}
	if len(lines) > 0 && job.Pick == nil { // They explain a learner to whoever chose it.
		note("flattened-lines: %s", strings.Join(lines, " "))
	}
	for _, candidate := range result.Candidates {
		switch w := candidate.Witness; {
		case w == nil:
		case w.Output != "":
			note("runner-up: gives %s -> %s, and not %s", w.Text, w.Output, w.Instead)
		case w.Accepted:
			note("runner-up: accepts %s", w.Text)
		default:
			note("runner-up: rejects %s", w.Text)
		}
	}
}

// printStats takes a nil result for a run that failed with err.
func printStats(elapsed time.Duration, result *learn.Result, err error) {
	if err != nil {
		kind := engine.FaultOf(err).Kind
		if kind == engine.BadInput {
			return
		}
		result = &learn.Result{Complete: kind == engine.Negative}
	}
	note("seconds: %.3f\ncomplete: %s", elapsed.Seconds(), model.YesNo(result.Complete))
	for _, stat := range result.Stats {
		note("%s: %s", stat.Key, stat.Value)
	}
}

func (s *session) writeResult(out output, result *learn.Result, all bool) error {
	candidates := result.Candidates
	if !all {
		candidates = candidates[:1]
	}
	models := make([]model.Model, len(candidates))
	for i, candidate := range candidates {
		models[i] = candidate.Model
	}
	if err := s.write(out, models...); err != nil {
		return err
	}
	if all && !result.Complete {
		return exitBudget
	}
	return nil
}
