package samples

import "github.com/gramfold/gramfold/core/word"

func (s *Source) isXES(map[string]string) bool { return false }

func readXES(*Source, map[string]string, word.Notation) (*Log, error) { return nil, nil }
