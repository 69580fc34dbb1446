package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/draw"
	"github.com/gramfold/gramfold/core/export"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/convert"
	"github.com/gramfold/gramfold/core/word"
	"github.com/gramfold/gramfold/web/render"
)

// figures lists the formats that show a model's figure.
var figures = append([]string{export.GV, export.TikZ}, pictures...)

// pictures lists those that Graphviz draws.
var pictures = []string{string(render.SVG), string(render.PNG)}

// An output says where and how to write models.
type output struct {
	path   string
	format string // "" for each model's own text form
	states string
	around string
	hide   string
	full   bool
}

func outputFormats() []string { return slices.Concat(export.Names(), []string{table}, pictures) }

func (o *output) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVarP(&o.path, "output", "o", "-", "write to `FILE`, in the format that its extension names")
	flags.StringVar(&o.format, "to", "", "write as `FORMAT`: "+strings.Join(outputFormats(), ", "))
	flags.StringVar(&o.states, "states", string(draw.ByCategory), "label a figure's states by `category|shortest` string")
	flags.StringVar(&o.around, "around", "",
		"draw only `STATE` and its neighbours; give its name, or a string that leads to it")
	flags.StringVar(&o.hide, "hide", "",
		"hide a probabilistic automaton's edges that under this `SHARE` of strings take, such as 5%; 0 shows all")
	flags.BoolVar(&o.full, "full", false, "keep every state: simplify no recursive automaton, and fold no figure")
}

// check settles the format, before any long work.
func (o *output) check() error {
	formats := outputFormats()
	o.format = strings.ToLower(strings.TrimPrefix(o.format, "."))
	switch extension := strings.ToLower(strings.TrimPrefix(filepath.Ext(o.path), ".")); {
	case o.format != "" || extension == "" || extension == "txt":
	case slices.Contains(formats, extension):
		o.format = extension
	default:
		note(".%s is not a format here, so %s gets the model's own text form.", extension, o.path)
	}
	switch labels := draw.Labels(o.states); {
	case o.format != "" && !slices.Contains(formats, o.format):
		return fmt.Errorf("--to must be one of %s, not %q", strings.Join(formats, ", "), o.format)
	case labels != draw.ByCategory && labels != draw.ByShortest:
		return fmt.Errorf("--states must be %s or %s, not %q", draw.ByCategory, draw.ByShortest, o.states)
	case o.around != "" && !slices.Contains(figures, o.format):
		return fmt.Errorf("--around is for a picture: write one of %s", strings.Join(figures, ", "))
	case o.hide != "" && o.hidden() == nil:
		return fmt.Errorf("--hide must be a share from 0 to 1, such as 0.05 or 5%%, not %q", o.hide)
	case o.hide != "" && (o.around != "" || !slices.Contains(figures, o.format)):
		return fmt.Errorf("--hide is for a whole picture: write one of %s, without --around", strings.Join(figures, ", "))
	case o.format == string(render.PNG) && o.path == "-" && isTerminal(os.Stdout):
		return errors.New("a PNG picture is not text: name a file with -o")
	}
	return nil
}

// hidden returns the share that --hide gives, or nil.
func (o *output) hidden() *float64 {
	if share, ok := word.ReadWeight(o.hide); ok && share.Value >= 0 && share.Value <= 1 {
		return &share.Value
	}
	return nil
}

// write writes models with a blank line between them, or nothing if one fails.
func (s *session) write(o output, models ...model.Model) error {
	if len(models) > 1 && slices.Contains(append([]string{"json", "jff", export.TikZ}, pictures...), o.format) {
		return fmt.Errorf("a .%s file holds one model, and there are %d: leave out --all, or write text", o.format,
			len(models))
	}
	var data []byte
	err := s.within(func(b *budget.Budget) error {
		for i, m := range models {
			if i > 0 {
				data = append(data, '\n')
			}
			text, err := s.text(b, o, m)
			if err != nil {
				return err
			}
			data = append(data, text...)
		}
		return nil
	})
	if err == nil && slices.Contains(pictures, o.format) {
		data, err = s.picture(string(data), render.Format(o.format))
	}
	if err != nil {
		return err
	}
	return emit(o.path, data)
}

// emit writes to a file, or to standard output for "-".
func emit(path string, data []byte) error {
	if path != "-" {
		return replaceFile(path, data)
	}
	_, err := os.Stdout.Write(data)
	return err
}

// text returns m in the output's format. For a picture that is its DOT.
func (s *session) text(b *budget.Budget, o output, m model.Model) (string, error) {
	name := o.format
	if name == table {
		return tableOf(m)
	} else if slices.Contains(pictures, name) {
		name = export.GV
	}
	options := export.Options{
		Convert: convert.Options{Full: o.full},
		Figure:  func() (*draw.Figure, error) { return o.figure(b, m) },
		SVG: func(dot string) (string, error) {
			svg, err := s.picture(dot, render.SVG)
			return string(svg), err
		},
	}
	text, err := export.Text(b, m, name, options)
	if name == "jff" && errors.Is(err, render.ErrMissing) {
		note("gramfold-draw is not installed, so the states stand in a grid.")
		options.SVG = nil
		return export.Text(b, m, name, options)
	}
	return text, err
}

func (s *session) picture(graph string, kind render.Format) ([]byte, error) {
	ctx, cancel := s.withTimeout()
	defer cancel()
	data, err := render.Picture(ctx, graph, kind)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, budget.Exhausted("out of time while laying out the picture")
	}
	return data, err
}
