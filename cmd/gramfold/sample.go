package main

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gramfold/gramfold/core/format/samples"
	"github.com/gramfold/gramfold/core/word"
)

// manyCases take enough memory to be worth a collection.
const manyCases = 100_000

// readSample is [session.read] for a sample, which may be a folder, a CSV or TSV file or
// a log. It adds to options what the file's columns settle.
func (s *session) readSample(source, path string, options map[string]string, pairs bool) (string, error) {
	text, cases, err := s.readCases(source, path, options, pairs, word.Notation{})
	if len(cases) > manyCases {
		debug.FreeOSMemory() // Otherwise the sample would be built beside the remains of the log.
	}
	return text, err
}

// readCases is [session.readSample] that also returns the cases, if the file is an event log.
// That is read as a stream, and as the notation of a model says.
func (s *session) readCases(
	source, path string, options map[string]string, pairs bool, n word.Notation,
) (string, []samples.Case, error) {
	if isFolder(path) {
		text, err := s.readFolder(source, path)
		return text, nil, err
	}
	file, err := s.open(source, path)
	if err != nil {
		return "", nil, err
	}
	defer file.Close()
	stream, err := samples.NewSource(path, file)
	if err != nil {
		return "", nil, in(source, err)
	}
	log, err := stream.ReadLog(options, n)
	if err != nil {
		return "", nil, in(source, err)
	} else if log == nil {
		text, err := s.readText(source, stream, sizeOf(file))
		if err == nil {
			text, err = readSheet(source, stream.Name, text, options, pairs)
		}
		return text, nil, err
	}
	if isTerminal(os.Stderr) {
		note("%s", log.Summary)
	}
	for _, text := range log.Notes {
		note("%s", text)
	}
	return log.Text(), log.Cases, nil
}

// readSheet returns the text of a sample as it is, unless it is a table.
func readSheet(source, path, text string, options map[string]string, pairs bool) (string, error) {
	asked := slices.ContainsFunc(samples.SheetOptions, func(o samples.Option) bool { return options[o.Name] != "" })
	if !samples.IsSheet(path, text) && (!asked || source != word.Examples) {
		return text, nil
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
