package page

import (
	"maps"
	"slices"

	"github.com/gramfold/gramfold/core/catalog"
	"github.com/gramfold/gramfold/core/engine"
	"github.com/gramfold/gramfold/core/format/samples"
	"github.com/gramfold/gramfold/core/model/categorial"
	"github.com/gramfold/gramfold/core/word"
)

// FileRequest asks for a sample's texts with a witness added to them.
type FileRequest struct {
	SampleTexts
	Learner  string `json:"learner"`
	Text     string `json:"text"`  // a witness's text
	Model    string `json:"model"` // a candidate in whose symbols it is, which accepts it if any does
	Positive bool   `json:"positive"`
	Output   string `json:"output,omitempty"` // makes the text the input of a pair
}

// FileResponse holds both texts, of which one has gained a line.
type FileResponse struct {
	Examples        string `json:"examples"`
	CounterExamples string `json:"counterExamples"`
}

func fileWitness(host engine.Host, request FileRequest) (*FileResponse, error) {
	if request.Output != "" {
		return filePair(request)
	}
	learner, err := catalog.Find(request.Learner)
	if err != nil {
		return nil, err
	}
	language, err := load(request.Model)
	if err != nil {
		return nil, err
	}
	addition := samples.Addition{Names: language.Alphabet().Split(request.Text), Positive: request.Positive}
	// Such a learner would take the plain string as flat, which the grammar
	// that accepts it may not.
	if g, ok := categorial.Of(language); ok && request.Positive && learner.Needs.Structures {
		w := g.Alphabet().Word(addition.Names...)
		err := g.Structures(host.Budget(partWork), len(w), func(member word.Word, shape word.Shape) bool {
			if slices.Equal(member, w) {
				addition.Shape = slices.Clone(shape)
			}
			return addition.Shape == nil
		})
		if err != nil {
			return nil, err
		}
	}
	options := request.Reader
	if language.Alphabet().Notation().Symbols == "text" {
		if _, added, _ := samples.ReadData(request.Examples, request.CounterExamples, options); added != nil {
			options = added
			maps.Copy(options, without(request.Reader, nil))
		}
	}
	examples, counter, err := samples.AddExample(request.Examples, request.CounterExamples, options, addition)
	return &FileResponse{Examples: examples, CounterExamples: counter}, err
}
