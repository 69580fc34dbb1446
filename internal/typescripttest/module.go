// Package typescripttest generates the page's message types from Go's, and checks that they are current.
package typescripttest

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/gramfold/gramfold/core/draw"
	"github.com/gramfold/gramfold/core/engine"
	"github.com/gramfold/gramfold/core/exercise"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/link"
	"github.com/gramfold/gramfold/core/step"
)

// unions lists the values of the string types that the page switches on.
var unions = map[reflect.Type][]any{
	reflect.TypeFor[engine.FaultKind](): {
		engine.BadInput, engine.Negative, engine.OutOfBudget, engine.Cancelled, engine.Unanswered, engine.Internal,
	},
	reflect.TypeFor[learn.OptionType](): {learn.Number, learn.Switch, learn.Choice, learn.Share, learn.Text},
	reflect.TypeFor[draw.Labels]():      {draw.ByCategory, draw.ByShortest},
	reflect.TypeFor[step.Tone]():        {step.Focus, step.Trail, step.Refused},
	reflect.TypeFor[draw.EdgeKind]():    {draw.Word, draw.Call, draw.Handover},
	reflect.TypeFor[exercise.Kind](): {
		exercise.Build, exercise.Teach, exercise.Refute, exercise.Predict, exercise.Discover,
	},
	reflect.TypeOf(exercise.Puzzle{}.Asks): {"merge", "unifier", "cells"},
	reflect.TypeFor[exercise.Form](): {
		exercise.Automaton, exercise.Expression, exercise.Recursive, exercise.Categorial, exercise.Grammar,
	},
	reflect.TypeFor[exercise.Solvability](): {exercise.Solvable, exercise.Unsolvable, exercise.Unsettled},
}

// renamed holds the types whose Go name is unclear without its package.
var renamed = map[string]string{
	"draw.Options":     "DrawOptions",
	"draw.Node":        "FigureNode",
	"draw.Edge":        "FigureEdge",
	"trace.Report":     "RunReport",
	"trace.Reading":    "RunReading",
	"trace.Step":       "RunStep",
	"trace.Frame":      "CallFrame",
	"step.Row":         "TableRow",
	"step.Table":       "StepTable",
	"step.Rule":        "StepRule",
	"step.Rules":       "StepRules",
	"step.Tree":        "StepTree",
	"step.Light":       "StepLight",
	"learn.Input":      "LearnerInput",
	"samples.Option":   "SampleOption",
	"link.State":       "LinkState",
	"model.Node":       "TreeNode",
	"word.Error":       "TextError",
	"exercise.Set":     "ExerciseSet",
	"exercise.Form":    "AnswerForm",
	"exercise.Answer":  "ExerciseAnswer",
	"exercise.Answers": "AnswersFile",
	"exercise.Entry":   "AnswerEntry",
	"exercise.Review":  "ExerciseReview",
	"exercise.Aside":   "ExerciseAside",
	"exercise.Query":   "ExerciseQuery",
}

// A Module collects the TypeScript form of Go types, as they are sent in JSON with no list null.
type Module struct {
	t *testing.T
	// Engine is the path of the engine's module. If it is set, the core's types are imported from there.
	Engine       string
	named        map[string]reflect.Type
	declarations map[string]string
	imports      []string
}

// New returns an empty module.
func New(t *testing.T) *Module {
	return &Module{t: t, named: map[string]reflect.Type{}, declarations: map[string]string{}}
}

// Add declares a type and all that it holds, and returns how TypeScript names it.
func (m *Module) Add(t reflect.Type) string {
	if t == reflect.TypeFor[time.Time]() {
		return "string"
	}
	_, union := unions[t]
	if m.Engine != "" && strings.Contains(t.PkgPath(), "/core/") && (union || t.Kind() == reflect.Struct) {
		name, first := m.claim(t)
		if first {
			m.imports = append(m.imports, name)
		}
		return name
	}
	if union {
		var quoted []string
		for _, v := range unions[t] {
			quoted = append(quoted, fmt.Sprintf("%q", v))
		}
		name, _ := m.claim(t)
		m.declarations[name] = fmt.Sprintf("export type %s = %s;\n", name, strings.Join(quoted, " | "))
		return name
	}
	switch t.Kind() {
	case reflect.String:
		return "string"
	case reflect.Bool:
		return "boolean"
	case reflect.Pointer:
		return m.Add(t.Elem())
	case reflect.Slice, reflect.Array:
		return m.Add(t.Elem()) + "[]"
	case reflect.Map:
		return "Record<string, " + m.Add(t.Elem()) + ">"
	case reflect.Struct:
		return m.declare(t)
	}
	if zero := reflect.Zero(t); !zero.CanInt() && !zero.CanUint() && !zero.CanFloat() {
		m.t.Fatalf("%v cannot be part of a message", t)
	}
	return "number"
}

func (m *Module) declare(t reflect.Type) string {
	if t.NumField() == 0 {
		return "Record<string, never>"
	}
	name, first := m.claim(t)
	if first {
		m.declarations[name] = "export interface " + name + " {\n" + m.fields(t) + "}\n"
	}
	return name
}

// claim returns a type's name, and whether this is its first use.
func (m *Module) claim(t reflect.Type) (name string, first bool) {
	name = t.Name()
	if other, ok := renamed[t.String()]; ok {
		name = other
	}
	if known, ok := m.named[name]; ok {
		if known != t {
			m.t.Fatalf("%v and %v would both be %s; add one to renamed", known, t, name)
		}
		return name, false
	}
	m.named[name] = t
	return name, true
}

func (m *Module) fields(t reflect.Type) string {
	var text strings.Builder
	for field := range t.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case name == "-" || !field.IsExported():
		case t == reflect.TypeFor[link.State]() && name == "exercise":
			fmt.Fprintf(&text, "  %s?: %s;\n", name, m.Add(reflect.TypeFor[exercise.Set]()))
		case field.Type == reflect.TypeFor[json.RawMessage](): // Models travel as text.
		case field.Anonymous && name == "":
			text.WriteString(m.fields(field.Type))
		case name == "":
			m.t.Fatalf("%v.%s has no JSON name", t, field.Name)
		case strings.Contains(options, "omit"):
			fmt.Fprintf(&text, "  %s?: %s;\n", name, m.Add(field.Type))
		case field.Type.Kind() == reflect.Pointer:
			fmt.Fprintf(&text, "  %s: %s | null;\n", name, m.Add(field.Type))
		default:
			fmt.Fprintf(&text, "  %s: %s;\n", name, m.Add(field.Type))
		}
	}
	return text.String()
}

// Check fails unless the file holds the module, after the given head. With update, it writes the file first.
func (m *Module) Check(file, head string, update bool) {
	var text strings.Builder
	text.WriteString(head)
	if len(m.imports) > 0 {
		slices.Sort(m.imports)
		fmt.Fprintf(&text, "\nimport type { %s } from %q;\n", strings.Join(m.imports, ", "), m.Engine)
	}
	for _, name := range slices.Sorted(maps.Keys(m.declarations)) {
		text.WriteString("\n" + m.declarations[name])
	}
	if update {
		if err := os.WriteFile(file, []byte(text.String()), 0o644); err != nil {
			m.t.Fatal(err)
		}
	}
	got, err := os.ReadFile(file)
	if err != nil {
		m.t.Fatal(err)
	}
	if diff := cmp.Diff(string(got), text.String()); diff != "" {
		m.t.Errorf("%s is stale; run this test with -update:\n%s", file, diff)
	}
}
