package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/gramfold/gramfold/core/format/samples"
	"github.com/gramfold/gramfold/core/word"
)

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && path != "-" && info.IsDir()
}

// isHidden reports whether a file is one that a system or an editor leaves in a folder.
func isHidden(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") ||
		strings.EqualFold(name, "Thumbs.db") || strings.EqualFold(name, "desktop.ini")
}

// readFolder returns the text of a sample that has an example for each file, in the order of their names.
func (s *session) readFolder(source, folder string) (string, error) {
	s.files[source] = folder
	names, err := s.listFiles(folder)
	if err != nil {
		return "", err
	}
	s.folders[source] = names
	texts := make([]string, len(names))
	for i, name := range names {
		data, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil {
			return "", err
		}
		if texts[i], err = samples.DecodeFile(data, s.reading); err != nil {
			return "", &word.Error{Source: source, Line: samples.FirstFileLine + i, Message: err.Error()}
		}
	}
	return samples.JoinFiles(texts), nil
}

// listFiles returns the names of a folder's examples. It refuses too much text before any is read.
func (s *session) listFiles(folder string) (names []string, _ error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var others []string
	var size int64
	for _, entry := range entries {
		if isHidden(entry.Name()) {
			continue
		}
		path := filepath.Join(folder, entry.Name())
		info, err := os.Stat(path)
		if errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular() { // or a link to nothing
			others = append(others, word.Escaped(entry.Name()))
			continue
		}
		if err == nil {
			err = s.checkNotOutput(path, info)
		}
		if err != nil {
			return nil, err
		}
		if size += info.Size(); size > word.MaxText {
			return nil, errors.New(folder + ": " + word.TooLarge().Message)
		}
		names = append(names, entry.Name())
	}
	if len(others) > 1 {
		others[0] += fmt.Sprintf(" and %d more", len(others)-1)
	}
	switch {
	case names == nil && others != nil:
		return nil, fmt.Errorf("%s has no files of its own, and folders in it are not read, such as %s", folder, others[0])
	case names == nil:
		return nil, fmt.Errorf("%s has no files, other than hidden ones", folder)
	case others != nil:
		note("Only the plain files in %s are examples, which leaves out %s.", folder, others[0])
	}
	return names, nil
}

// fileAt returns the name of the file at a place in a folder's sample, or "".
func (s *session) fileAt(p word.Place) string {
	names, i := s.folders[p.Source], p.Line-samples.FirstFileLine
	if i < 0 || i >= len(names) {
		return ""
	}
	return names[i]
}

// extension returns the commonest extension of the files of the examples, or "".
func (s *session) extension() (commonest string) {
	names := s.folders[word.Examples]
	if names == nil {
		names = []string{s.files[word.Examples]}
	}
	counts := map[string]int{}
	for _, name := range names {
		extension := filepath.Ext(name)
		if strings.ContainsFunc(extension, func(r rune) bool { // It may pass through a shell.
			return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("._+-", r)
		}) {
			extension = ""
		}
		if counts[extension]++; counts[extension] > counts[commonest] {
			commonest = extension
		}
	}
	return commonest
}

// isIn reports whether a file at path would be one of a folder's examples.
func isIn(folder, path string) bool {
	outer, errOuter := os.Stat(folder)
	parent, errParent := os.Stat(filepath.Dir(path))
	return errOuter == nil && errParent == nil && os.SameFile(outer, parent) && !isHidden(filepath.Base(path))
}
