package main

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gramfold/gramfold/core/format/samples"
	"github.com/gramfold/gramfold/core/word"
)

// readSample is [session.read] for a sample, which may be a CSV or TSV file. It
// adds to options what the file's columns settle.
func (s *session) readSample(source, path string, options map[string]string, pairs bool) (string, error) {
	text, err := s.read(source, path)
	asked := slices.ContainsFunc(samples.SheetOptions, func(o samples.Option) bool { return options[o.Name] != "" })
	if err != nil || !samples.IsSheet(path, text) && (!asked || source != word.Examples) {
		return text, err
	}
	text, settled, err := samples.ReadSheet(path, text, options, pairs)
	maps.Copy(options, settled)
	return text, in(source, err)
}

func (s *session) sample() *cobra.Command {
	var path, to, counterPath string
	cmd := &cobra.Command{
		Use:     "sample [SAMPLE]",
		Short:   "Write a sample as it was read, as text, CSV or TSV",
		Example: "  gramfold sample survey.csv\n  gramfold sample words.txt -o words.csv",
		Args:    arguments(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			options, counter := readerOptions(cmd), ""
			text, err := s.readSample(word.Examples, append(args, "-")[0], options, false)
			if err == nil && counterPath != "" {
				counter, err = s.readSample(word.CounterExamples, counterPath, options, false)
			}
			if err != nil {
				return err
			}
			_, release := s.withTimeout()
			defer release()
			sample, err := samples.Read(text, counter, options)
			if err != nil {
				return err
			}
			if left := sample.LeftOut(); left != "" {
				note("%s", left)
			}
			name := strings.ToLower(strings.TrimPrefix(cmp.Or(to, filepath.Ext(path), "txt"), "."))
			if text, err = samples.Write(name, sample); err != nil {
				return err
			}
			release() // A file is never left half written.
			return emit(path, []byte(text))
		},
	}
	cmd.Flags().StringVarP(&path, "output", "o", "-", "write to `FILE`, in the format that its extension names")
	cmd.Flags().StringVar(&to, "to", "", "write as `FORMAT`: "+strings.Join(samples.Formats, ", "))
	cmd.Flags().StringVar(&counterPath, "counter", "", "read counter-examples from `FILE`")
	addReaderFlags(cmd)
	return cmd
}
