package page

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/gramfold/gramfold/core/catalog"
	"github.com/gramfold/gramfold/core/draw"
	"github.com/gramfold/gramfold/core/engine"
	"github.com/gramfold/gramfold/core/exercise"
	"github.com/gramfold/gramfold/core/export"
	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/format/samples"
	"github.com/gramfold/gramfold/core/link"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/convert"
	"github.com/gramfold/gramfold/core/word"
)

// ImportRequest asks for the work that a file holds.
type ImportRequest struct {
	Name   string            `json:"name"`
	Data   string            `json:"data"` // its bytes, in base64
	Reader map[string]string `json:"reader,omitempty"`
}

// ImportResponse holds exercises, or a sample or a model as the page would have it typed.
type ImportResponse struct {
	State link.State `json:"state"`
}

func importFile(_ engine.Host, request ImportRequest) (*ImportResponse, error) {
	data, err := base64.StdEncoding.DecodeString(request.Data)
	if err != nil {
		return nil, err
	}
	file, err := samples.NewSource(request.Name, bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	request.Name = file.Name
	if _, unknown := format.OfFile(file.Name); unknown != nil && file.IsLog(request.Reader) {
		return importLog(file, request.Reader)
	}
	if data, err = io.ReadAll(io.LimitReader(file, maxOpened+1)); err != nil {
		return nil, err
	} else if len(data) > maxOpened {
		return nil, fmt.Errorf("the page opens files of up to %d MB, and larger event logs; the command line takes more",
			maxOpened>>20)
	}
	text, err := word.Decode(data)
	if err != nil {
		return nil, err
	}
	if exercise.IsFile(text) {
		state := link.State{Exercise: []byte(text)}
		err := checkExercise(&state)
		return &ImportResponse{state}, err
	}
	state := link.State{Examples: word.Clean(text), Learner: catalog.Auto.ID}
	if f, unknown := format.OfFile(request.Name); unknown == nil {
		state.Source, state.Examples = &link.Source{Format: f.Name, Text: state.Examples}, ""
		if f.ForExchange() { // The page shows the model's own text, which can be edited.
			state.Source, err = ownSource(*state.Source, request.Reader)
		}
	} else if samples.IsSheet(request.Name, text) {
		state.Examples, state.Reader, err = samples.ReadSheet(request.Name, text, request.Reader, false)
		state.Examples = strings.TrimLeft(state.Examples, "\n")
	}
	return &ImportResponse{state}, err
}

// maxOpened is as much text as the editor holds with ease.
const maxOpened = 16 << 20

// importLog gives each variant of an event log a line, below comments that say how it was read.
func importLog(file *samples.Source, options map[string]string) (*ImportResponse, error) {
	log, err := file.ReadLog(options, word.Notation{})
	if err != nil {
		return nil, err
	}
	text := log.Variants()
	if len(text) > maxOpened {
		return nil, fmt.Errorf("the page holds %d MB of different traces; the command line takes more", maxOpened>>20)
	}
	return &ImportResponse{link.State{Examples: text, Learner: catalog.Auto.ID}}, nil
}

func ownSource(source link.Source, options map[string]string) (*link.Source, error) {
	m, err := format.Read(source.Format, source.Text, options)
	if err != nil {
		return nil, err
	}
	if text, err := format.Write("", m); err == nil { // If not, it is too large as text.
		source = link.Source{Format: format.Own(m.Kind()), Text: text}
	}
	return &source, nil
}

// ExportsRequest asks which files a saved model can be written as.
type ExportsRequest struct {
	Model string `json:"model"`
}

// ExportsResponse lists formats, the model's own first. One that cannot hold this
// model has the reason as its description.
type ExportsResponse struct {
	Formats []Choice `json:"formats"`
}

// exportChoices are offered where they suit, after the model's own form.
var exportChoices = []Choice{
	{Name: "jff", Title: "JFLAP"},
	{Name: "dot", Title: "Graphviz, AALpy, LearnLib"},
	{Name: "att", Title: "OpenFst, foma, HFST"},
	{Name: "re", Title: "Regular expression"},
	{Name: "regexp", Title: "Go, Python, JavaScript"},
	{Name: "cfg", Title: "NLTK grammar"},
	{Name: "ebnf", Title: "W3C EBNF"},
	{Name: "cg", Title: "Categorial grammar"},
	{Name: export.CCG, Title: "NLTK CCG lexicon"},
	{Name: "json", Title: "Saved model"},
}

func listExports(host engine.Host, request ExportsRequest) (*ExportsResponse, error) {
	m, err := load(request.Model)
	if err != nil {
		return nil, err
	}
	own, err := format.Named(format.Own(m.Kind()))
	formats, kinds := []Choice{{Name: own.Name, Title: own.Title}}, convert.Kinds(m)
	for _, choice := range exportChoices {
		picture := choice.Name == "dot" && export.IsPicture(m)
		if !picture && choice.Name != own.Name && export.Suits(choice.Name, m, kinds) {
			choice.Description = refusal(host, m, choice.Name, len(request.Model))
			formats = append(formats, choice)
		}
	}
	return &ExportsResponse{formats}, err
}

// triedSize is the largest saved model that is written in every format while a menu opens.
const triedSize = 256 << 10

// refusal returns why a format cannot hold m, or "" if it can or that is slow to tell.
func refusal(host engine.Host, m model.Model, name string, size int) string {
	if size > triedSize {
		return ""
	}
	b := host.Budget(partWork / 8)
	if _, err := export.Text(b, m, name, export.Options{}); err != nil && b.Err() == nil {
		return engine.FaultOf(err).Message
	}
	return ""
}

// ExportRequest asks for a saved model as a file, or for a sample if one is given.
type ExportRequest struct {
	Format string               `json:"format"`
	Sample *engine.LearnRequest `json:"sample,omitempty"`
	Model  string               `json:"model,omitempty"`
	Draw   draw.Options         `json:"draw,omitzero"`
	// SVG is the layout of the DOT that the same request was answered with.
	SVG string `json:"svg,omitempty"`
}

// ExportResponse holds the file, or a graph to lay out before asking again.
type ExportResponse struct {
	Text string `json:"text"`
	DOT  string `json:"dot,omitempty"`
}

// exportWork bounds a conversion to a few seconds.
const exportWork = 1 << 28

var errNoLayout = errors.New("the graph is not laid out yet")

func exportFile(host engine.Host, request ExportRequest) (*ExportResponse, error) {
	if request.Sample != nil {
		sample, err := engine.ReadSample(*request.Sample)
		if err != nil {
			return nil, err
		}
		text, err := samples.Write(request.Format, sample)
		return &ExportResponse{Text: text}, err
	}
	m, err := load(request.Model)
	if err != nil {
		return nil, err
	}
	var response ExportResponse
	b := host.Budget(exportWork)
	response.Text, err = export.Text(b, m, request.Format, export.Options{
		Figure: func() (*draw.Figure, error) { return draw.Model(b, m, request.Draw) },
		SVG: func(dot string) (string, error) {
			if request.SVG == "" {
				response.DOT = dot
				return "", errNoLayout
			}
			return request.SVG, nil
		},
	})
	if errors.Is(err, errNoLayout) {
		err = nil
	}
	return &response, err
}
