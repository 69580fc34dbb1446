package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/compare"
)

func (s *session) compare() *cobra.Command {
	var maxLength uint32
	cmd := &cobra.Command{
		Use:   "compare MODEL MODEL",
		Short: "Say whether two models have the same language",
		Long: `Say whether two models have the same language: exactly if both are regular,
and otherwise on all words up to a length, and on longer ones made from their
rules. If they differ, the exit code is 1 and the last line is the shortest word
found that only one of them has. If nothing can be said, the exit code is 3.`,
		Args: arguments(2, 2),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			var models [2]model.Language
			for i, path := range args {
				if models[i], err = s.load(cmd, path); err != nil {
					return err
				}
			}
			return s.within(func(b *budget.Budget) error {
				result, err := compare.Languages(b, models[0], models[1], compare.Options{MaxLength: int(maxLength)})
				if err != nil {
					return err
				}
				return printComparison(result, args)
			})
		},
	}
	cmd.Flags().Uint32Var(&maxLength, "max-length", 0,
		"if it cannot be exact, compare the words of up to `N` symbols (default: a fixed amount of work)")
	addModelFlags(cmd)
	return cmd
}

func printComparison(result compare.Result, paths []string) (err error) {
	which := "shortest witness"
	if !result.Shortest {
		which += " found"
	}
	switch witness := result.Witness; {
	case witness != nil && result.Outputs != [2]string{}:
		fmt.Printf("The models differ. %s gives %s and %s gives %s for the %s:\n%s\n",
			paths[0], cmp.Or(result.Outputs[0], "no output"), paths[1], cmp.Or(result.Outputs[1], "no output"),
			which, witness.Alphabet.Format(witness.Word))
		return exitNegative
	case witness != nil:
		has, lacks := paths[0], paths[1]
		if !witness.InFirst {
			has, lacks = lacks, has
		}
		fmt.Printf("The models differ. The %s is in %s and not in %s:\n%s\n",
			which, has, lacks, witness.Alphabet.Format(witness.Word))
		return exitNegative
	case result.Exact:
		_, err = fmt.Println("The models agree exactly.")
	default:
		text := fmt.Sprintf("The models agree up to length %d.\n%s", result.UpTo, result.Beyond())
		_, err = fmt.Println(strings.TrimSpace(text))
	}
	return err
}
