package page

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gramfold/gramfold/core/draw"
	"github.com/gramfold/gramfold/core/engine"
	"github.com/gramfold/gramfold/core/exercise"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/link"
	"github.com/gramfold/gramfold/core/step"
)

var update = flag.Bool("update", false, "rewrite the page's message types")

const typeScriptFile = "../../../web/app/engine/messages.ts"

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

// A generator writes the TypeScript form of Go types, as [encode] sends them.
type generator struct {
	t            *testing.T
	named        map[string]reflect.Type
	declarations map[string]string
}

func (g *generator) typeOf(t reflect.Type) string {
	if values, ok := unions[t]; ok {
		var quoted []string
		for _, v := range values {
			quoted = append(quoted, fmt.Sprintf("%q", v))
		}
		name, _ := g.claim(t)
		g.declarations[name] = fmt.Sprintf("export type %s = %s;\n", name, strings.Join(quoted, " | "))
		return name
	}
	switch t.Kind() {
	case reflect.String:
		return "string"
	case reflect.Bool:
		return "boolean"
	case reflect.Pointer:
		return g.typeOf(t.Elem())
	case reflect.Slice, reflect.Array:
		return g.typeOf(t.Elem()) + "[]"
	case reflect.Map:
		return "Record<string, " + g.typeOf(t.Elem()) + ">"
	case reflect.Struct:
		return g.declare(t)
	}
	if zero := reflect.Zero(t); !zero.CanInt() && !zero.CanUint() && !zero.CanFloat() {
		g.t.Fatalf("%v cannot be part of a message", t)
	}
	return "number"
}

func (g *generator) declare(t reflect.Type) string {
	if t.NumField() == 0 {
		return "Record<string, never>"
	}
	name, first := g.claim(t)
	if first {
		g.declarations[name] = "export interface " + name + " {\n" + g.fields(t) + "}\n"
	}
	return name
}

// claim returns a type's name, and whether this is its first use.
func (g *generator) claim(t reflect.Type) (name string, first bool) {
	name = t.Name()
	if other, ok := renamed[t.String()]; ok {
		name = other
	}
	if known, ok := g.named[name]; ok {
		if known != t {
			g.t.Fatalf("%v and %v would both be %s; add one to renamed", known, t, name)
		}
		return name, false
	}
	g.named[name] = t
	return name, true
}

func (g *generator) fields(t reflect.Type) string {
	var text strings.Builder
	for field := range t.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case name == "-" || !field.IsExported():
		case t == reflect.TypeFor[link.State]() && name == "exercise":
			fmt.Fprintf(&text, "  %s?: %s;\n", name, g.typeOf(reflect.TypeFor[exercise.Set]()))
		case field.Type == reflect.TypeFor[json.RawMessage](): // Models travel as text.
		case field.Anonymous && name == "":
			text.WriteString(g.fields(field.Type))
		case name == "":
			g.t.Fatalf("%v.%s has no JSON name", t, field.Name)
		case strings.Contains(options, "omit"):
			fmt.Fprintf(&text, "  %s?: %s;\n", name, g.typeOf(field.Type))
		case field.Type.Kind() == reflect.Pointer:
			fmt.Fprintf(&text, "  %s: %s | null;\n", name, g.typeOf(field.Type))
		default:
			fmt.Fprintf(&text, "  %s: %s;\n", name, g.typeOf(field.Type))
		}
	}
	return text.String()
}

func typeScript(t *testing.T) string {
	g := &generator{t: t, named: map[string]reflect.Type{}, declarations: map[string]string{}}
	var text strings.Builder
	text.WriteString("// Generated from core/engine/page, where each field is described. Do not edit:\n")
	text.WriteString("// run `go test ./core/engine/page -run TypeScript -update`.\n\nexport interface Operations {\n")
	for _, name := range slices.Sorted(maps.Keys(operations)) {
		op := operations[name]
		fmt.Fprintf(&text, "  %s: { request: %s; response: %s };\n", name, g.typeOf(op.request), g.typeOf(op.response))
	}
	text.WriteString("}\n")
	g.typeOf(reflect.TypeFor[engine.Fault]())
	g.typeOf(reflect.TypeFor[Progress]())
	g.typeOf(reflect.TypeFor[exercise.Answers]())
	for _, name := range slices.Sorted(maps.Keys(g.declarations)) {
		text.WriteString("\n" + g.declarations[name])
	}
	return text.String()
}

func TestTypeScriptIsCurrent(t *testing.T) {
	want := typeScript(t)
	if *update {
		if err := os.WriteFile(typeScriptFile, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(typeScriptFile)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(got), want); diff != "" {
		t.Errorf("%s is stale; run this test with -update:\n%s", typeScriptFile, diff)
	}
}
