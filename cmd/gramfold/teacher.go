package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/gramfold/gramfold/core/engine"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/link"
)

func addTargetFlags(cmd *cobra.Command) {
	cmd.Flags().String("target", "", "make `MODEL` the teacher: a file, or a built-in language such as mix")
	cmd.Flags().Int("examples", learn.DefaultPresent, "with --target and no SAMPLE, present its first `N` members")
	addModelFlags(cmd)
}

// target reads the flags of [addTargetFlags]. It returns nil if there is no target.
func (s *session) target(cmd *cobra.Command, args []string) (*link.Teacher, error) {
	target, counted := cmd.Flag("target"), cmd.Flag("examples").Changed
	n, _ := cmd.Flags().GetInt("examples")
	switch {
	case counted && !target.Changed:
		return nil, errors.New("--examples presents the members of a --target, and there is none")
	case counted && len(args) > 1:
		return nil, errors.New("give either a SAMPLE or --examples, not both")
	case n < 1:
		return nil, errors.New("--examples must be 1 or more")
	case !target.Changed:
		return nil, nil
	}
	source, err := s.source(cmd, engine.TeacherText, target.Value.String())
	return &link.Teacher{Target: &source, Present: n}, err
}

// readsSample reports whether a command that has these flags waits for examples.
func readsSample(cmd *cobra.Command, args []string, learner learn.Learner) bool {
	program := cmd.Flags().Changed("oracle") || cmd.Flags().Changed("check")
	if learner.Needs.Equivalence || learner.Needs.Any && program && cmd.Flags().Changed("alphabet") {
		return len(args) > 1
	}
	return len(args) > 1 || !cmd.Flag("target").Changed || !cmd.Flag("examples").Changed && !isTerminal(os.Stdin)
}
