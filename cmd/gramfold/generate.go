package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/model/generate"
	"github.com/gramfold/gramfold/core/word"
)

func (s *session) generate() *cobra.Command {
	var count int
	var folder string
	var options generate.Options
	cmd := &cobra.Command{
		Use:     "generate MODEL",
		Short:   "Print random members of a model, which use all of its rules or follow its probabilities",
		Example: "  gramfold generate anbn.cg -n 5\n  gramfold generate json.ebnf -n 1000 --seed 7 --folder inputs",
		Args:    arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case count < 0:
				return errors.New("-n cannot be negative")
			case options.MaxLength < 1 || options.MaxLength > generate.MaxLength:
				return fmt.Errorf("--max-length must be from 1 to %d", generate.MaxLength)
			case folder == "" && cmd.Flags().Changed("folder"):
				return errors.New("--folder needs the name of a folder")
			}
			language, err := s.load(cmd, args[0])
			if err != nil {
				return err
			}
			out := bufio.NewWriter(os.Stdout)
			options.Lines = folder == ""
			escaped := false
			write := func(m generate.Member) error {
				escaped = escaped || language.Alphabet().Notation().Symbols == "text" && word.HasLineBreak(m.Text())
				_, err := fmt.Fprintln(out, m.Line())
				return err
			}
			if folder != "" {
				files := &numberedFiles{folder: folder, count: count}
				if err := files.checkFree(); err != nil {
					return err
				}
				write = func(m generate.Member) error { return files.add(m.Text()) }
			}
			var report generate.Report
			var failed error
			err = s.within(func(b *budget.Budget) (err error) {
				report, err = generate.Members(b, language, count, options, func(m generate.Member) bool {
					failed = write(m)
					return failed == nil
				})
				return err
			})
			if errors.Is(err, generate.ErrEmpty) {
				note("gramfold: %v", err)
				return exitNegative
			}
			if err = cmp.Or(failed, out.Flush(), err); err == nil {
				noteShortfall(report, count, options.MaxLength)
			}
			if escaped {
				note(`Line breaks in members are shown as \n and \r; --folder writes them as they are.`)
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.IntVarP(&count, "count", "n", 10, "make `N` members")
	flags.StringVar(&options.Seed, "seed", "1", "draw by this `SEED`; the same seed gives the same members")
	flags.StringVar(&folder, "folder", "", "write each member's plain text to a new file in `DIR`")
	flags.IntVar(&options.MaxLength, "max-length", generate.DefaultLength, "make no member of more than `N` symbols")
	addModelFlags(cmd)
	return cmd
}

func noteShortfall(report generate.Report, count, maxLength int) {
	distinct := word.Counted(count-report.Repeats, "member") + " of at most " + word.Counted(maxLength, "symbol")
	if report.Unbroken {
		note("This leaves out members with a line break; --folder writes those too.")
		distinct += " on one line"
	}
	if report.Whole {
		note("The model has only %s, so the rest are repeats.", distinct)
	} else if report.Repeats > 0 {
		note("The search found only %s, so the rest are repeats.", distinct)
	}
	if report.Redrawn > 0 {
		note("This leaves out %s of more than %s.", word.Counted(report.Redrawn, "draw"), word.Counted(maxLength, "symbol"))
	}
	if report.Unused > 0 {
		note("It takes more members, or longer ones, to use every rule or transition.")
	}
}

// numberedFiles writes new files whose names, such as 007.txt, sort in the order of writing.
type numberedFiles struct {
	folder         string
	count, written int
}

func (f *numberedFiles) name(number int) string {
	return fmt.Sprintf("%0*d.txt", len(strconv.Itoa(f.count)), number)
}

// checkFree refuses, before anything is written, a folder that has one of the names.
func (f *numberedFiles) checkFree() error {
	entries, err := os.ReadDir(f.folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		number, _ := strconv.Atoi(strings.TrimSuffix(entry.Name(), ".txt"))
		if number >= 1 && number <= f.count && entry.Name() == f.name(number) {
			return fmt.Errorf("%s is there already: name another folder", filepath.Join(f.folder, entry.Name()))
		}
	}
	return err
}

func (f *numberedFiles) add(text string) error {
	if f.written == 0 {
		if err := os.MkdirAll(f.folder, 0o777); err != nil {
			return err
		}
	}
	f.written++
	file, err := os.OpenFile(filepath.Join(f.folder, f.name(f.written)), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
