package main

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/gramfold/gramfold/core/engine"
	"github.com/gramfold/gramfold/core/word"
)

// read returns the text of a file, or of standard input for "-". Errors that
// name source will then name the file.
func (s *session) read(source, path string) (string, error) {
	file, err := s.open(source, path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return s.readText(source, file, sizeOf(file))
}

func (s *session) open(source, path string) (file *os.File, err error) {
	s.files[source] = path
	switch {
	case path != "-":
		if file, err = os.Open(path); err != nil {
			return nil, err
		}
	case s.readStdin:
		return nil, errors.New("standard input can be read only once: name a file for the other input")
	default:
		file, s.files[source], s.readStdin = os.Stdin, "standard input", true
		if isTerminal(file) {
			note("Reading the %s from the keyboard; end with Ctrl-D.", source)
		}
	}
	if info, err := file.Stat(); err == nil {
		if err := s.checkNotOutput(s.files[source], info); err != nil {
			return nil, errors.Join(err, file.Close())
		}
	}
	return file, nil
}

// sizeOf returns the bytes in a file, or 0 for a stream.
func sizeOf(file *os.File) int64 {
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		return info.Size()
	}
	return 0
}

func (s *session) readText(source string, file io.Reader, size int64) (string, error) {
	expectInput(size)
	text, fits, err := readWithin(file, size, word.MaxText)
	if err != nil {
		return "", in(source, err)
	} else if !fits {
		return "", errors.New(s.files[source] + ": " + word.TooLarge().Message)
	}
	text, err = word.DecodeString(text)
	return text, in(source, err)
}

// checkNotOutput refuses an input that the command's result would be written to, by
// whatever name or link. Every input is opened before any long work is done.
func (s *session) checkNotOutput(name string, input fs.FileInfo) error {
	if !input.Mode().IsRegular() {
		return nil
	}
	if output, err := os.Stat(s.outputPath); err == nil && s.outputPath != "-" && os.SameFile(input, output) {
		return fmt.Errorf("-o %s would overwrite an input: write to another file", s.outputPath)
	}
	if cache, err := os.Stat(s.cachePath); err == nil && os.SameFile(input, cache) {
		return fmt.Errorf("--cache %s is also an input: keep the cache elsewhere", s.cachePath)
	}
	if output, err := os.Stdout.Stat(); err == nil && os.SameFile(input, output) {
		return fmt.Errorf("%s is both an input and standard output: write to another file", name)
	}
	return nil
}

// noteOutput learns where a command writes, and protects the files that its oracle's
// command names, which only that program opens.
func (s *session) noteOutput(cmd *cobra.Command) error {
	s.outputPath, _ = cmd.Flags().GetString("output")
	s.cachePath, _ = cmd.Flags().GetString("cache")
	oracle, _ := cmd.Flags().GetString("oracle")
	check, _ := cmd.Flags().GetString("check")
	for path := range word.Fields(strings.ReplaceAll(oracle+" "+check, "'", `"`)) {
		if info, err := os.Stat(path.Text); err == nil {
			if err := s.checkNotOutput(path.Text, info); err != nil {
				return err
			}
		}
	}
	return nil
}

// readWithin reads a file unless it is past the limit. It does not read such a one whose
// size is known, and joins the pieces of a stream only once that has ended.
func readWithin(file io.Reader, known int64, limit int) (text string, fits bool, err error) {
	if known > int64(limit) {
		return "", false, nil
	}
	var pieces []string
	for size := known + 1; limit >= 0; size = 1 << 20 {
		var piece strings.Builder
		piece.Grow(int(size))
		_, err := io.CopyN(&piece, file, size)
		pieces, limit = append(pieces, piece.String()), limit-piece.Len()
		if errors.Is(err, io.EOF) {
			return strings.Join(pieces, ""), true, nil
		} else if err != nil {
			return "", false, err
		}
	}
	return "", false, nil
}

// in says which text an error is about.
func in(source string, err error) error {
	if err == nil {
		return nil
	}
	fault := engine.FaultOf(err)
	fault.Source = source
	return fault
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// replaceFile gives path its new content whole or not at all. It keeps the
// file's permissions, follows a link, and writes straight to a device or a pipe.
func replaceFile(path string, data []byte) error {
	mode := fs.FileMode(0o666)
	old, err := os.Stat(path)
	if err == nil {
		mode = old.Mode()
		if !mode.IsRegular() {
			return os.WriteFile(path, data, mode)
		}
		if mode&0o222 == 0 {
			return fmt.Errorf("cannot write %s: it is read-only", path)
		}
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}
	draft := filepath.Join(filepath.Dir(path), ".gramfold-"+rand.Text())
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	defer os.Remove(draft)
	_, err = file.Write(data)
	if err == nil && old != nil {
		err = file.Chmod(mode)
	}
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		if fault, ok := errors.AsType[*fs.PathError](err); ok { // It names the draft.
			err = fault.Err
		}
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return os.Rename(draft, path)
}

// sameFile reports whether two paths name one regular file.
func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && first.Mode().IsRegular() && os.SameFile(first, second)
}
