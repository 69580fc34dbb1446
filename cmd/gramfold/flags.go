package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gramfold/gramfold/core/catalog"
	"github.com/gramfold/gramfold/core/engine"
	"github.com/gramfold/gramfold/core/format/samples"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/word"
)

// A textValue is a flag's value as typed. The core checks it, as it does for
// the page.
type textValue struct{ text, placeholder string }

func (v *textValue) String() string { return v.text }
func (v *textValue) Type() string   { return v.placeholder }
func (v *textValue) Set(text string) error {
	v.text = text
	return nil
}

// forReader annotates the flags that say how to read a text.
const forReader = "reader"

func addReaderFlag(cmd *cobra.Command, name, help string, choices ...string) {
	flag := cmd.Flags().VarPF(&textValue{placeholder: cmp.Or(strings.Join(choices, "|"), "COLUMN")}, name, "", help)
	flag.Annotations = map[string][]string{forReader: append([]string{}, choices...)}
}

func addReaderFlags(cmd *cobra.Command) {
	for _, option := range slices.Concat(samples.Options, samples.SheetOptions, samples.LogOptions) {
		addReaderFlag(cmd, option.Name, option.Help, option.Choices...)
	}
}

func readerOptions(cmd *cobra.Command) map[string]string {
	options := map[string]string{}
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if flag.Annotations[forReader] != nil {
			options[flag.Name] = flag.Value.String()
		}
	})
	return options
}

func addOption(flags *pflag.FlagSet, option learn.Option, help string) {
	short := ""
	if len(option.Name) == 1 {
		short = option.Name
	}
	if option.Type == learn.Switch {
		flags.BoolP(option.Name, short, false, help)
		return
	}
	placeholders := map[learn.OptionType]string{
		learn.Number: "N", learn.Text: "FILE", learn.Share: "SHARE|auto", learn.Choice: strings.Join(option.Choices, "|"),
	}
	flags.VarP(&textValue{placeholder: placeholders[option.Type]}, option.Name, short, help)
}

// learnerOptions returns one option of each name, and the learners that have it.
func learnerOptions() (options []learn.Option, owners map[string][]string) {
	owners = map[string][]string{}
	for _, learner := range catalog.Learners() {
		for _, option := range learner.Options {
			if owners[option.Name] == nil {
				options = append(options, option)
			}
			owners[option.Name] = append(owners[option.Name], learner.ID)
		}
	}
	return options, owners
}

// meanings lists the labels of the options of one name, each with its learners.
func meanings(name string) string {
	var labels []string
	owners := map[string][]string{}
	for _, learner := range catalog.Learners() {
		for _, option := range learner.Options {
			if option.Name != name {
				continue
			}
			if owners[option.Label] == nil {
				labels = append(labels, option.Label)
			}
			owners[option.Label] = append(owners[option.Label], learner.ID)
		}
	}
	for i, label := range labels {
		labels[i] = fmt.Sprintf("%s (%s)", label, strings.Join(owners[label], ", "))
	}
	return strings.Join(labels, "; ")
}

// takeLearner makes cmd a command whose arguments are LEARNER [SAMPLE].
func takeLearner(cmd *cobra.Command) {
	cmd.Args = arguments(1, 2)
	options, _ := learnerOptions()
	for _, option := range options {
		addOption(cmd.Flags(), option, meanings(option.Name))
	}
	cmd.Flags().String("counter", "", "read counter-examples from `FILE`")
	addReaderFlags(cmd)
	addTargetFlags(cmd)
	cmd.Long = cmd.Short + ".\n\n" + learnerTable() +
		"\n\"gramfold learners LEARNER\" describes a learner and its options."
	cmd.ValidArgsFunction = func(_ *cobra.Command, args []string, _ string) (ids []string, _ cobra.ShellCompDirective) {
		for _, learner := range catalog.Learners() {
			ids = append(ids, cobra.CompletionWithDesc(learner.ID, learner.Title))
		}
		if len(args) > 0 {
			ids = nil
		}
		return ids, cobra.ShellCompDirectiveDefault
	}
}

// learnRequest reads the files and flags of a command made by [takeLearner].
// Mistakes in the flags are found before it waits for standard input.
func (s *session) learnRequest(cmd *cobra.Command, args []string) (request engine.LearnRequest, err error) {
	learner, err := catalog.Find(args[0])
	if err != nil {
		return request, err
	}
	request = engine.LearnRequest{Learner: learner.ID, Reader: readerOptions(cmd)}
	if request.Settings, err = s.settings(cmd, learner); err != nil {
		return request, err
	}
	if counter := cmd.Flag("counter"); counter.Changed {
		if isFolder(counter.Value.String()) {
			request.Reader["symbols"] = cmp.Or(request.Reader["symbols"], "text")
		}
		if request.CounterExamples, err = s.readSample(word.CounterExamples, counter.Value.String(), request.Reader,
			false); err != nil {
			return request, err
		}
	}
	request.Teacher, err = s.target(cmd, args)
	if err == nil && readsSample(cmd, args, learner) {
		request.Examples, err = s.readSample(word.Examples, samplePath(args), request.Reader, learner.Needs.Pairs)
	}
	return request, err
}

func (s *session) settings(cmd *cobra.Command, learner learn.Learner) (learn.Settings, error) {
	settings := learn.Settings{}
	options, owners := learnerOptions()
	for _, option := range options {
		flag := cmd.Flag(option.Name)
		if !flag.Changed {
			continue
		}
		if !slices.Contains(owners[option.Name], learner.ID) {
			return nil, fmt.Errorf("%s has no option --%s; it is for %s", learner.ID, option.Name,
				strings.Join(owners[option.Name], ", "))
		}
		settings[option.Name] = flag.Value.String()
		if option.Type == learn.Text {
			text, err := s.read(option.Name, flag.Value.String())
			if err != nil {
				return nil, err
			}
			settings[option.Name] = text
		}
	}
	return settings, nil
}

// samplePath returns the second argument, which is standard input by default.
func samplePath(args []string) string {
	if len(args) < 2 {
		return "-"
	}
	return args[1]
}
