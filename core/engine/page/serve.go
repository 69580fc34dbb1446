// Package page answers the requests of the web page, as JSON. The command shares a few of them.
// Its messages change with the page, and are no part of the library: use package engine.
//
// It keeps no state between requests: a model travels as its saved JSON text,
// so any worker can answer any request, and a lost worker loses nothing. Equal
// requests get equal bytes, natively and in wasm, unless a backstop fires.
package page

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	"github.com/gramfold/gramfold/core/engine"
)

// An operation takes its request as JSON. Its types are kept for generating the page's.
type operation struct {
	request, response reflect.Type
	run               func(engine.Host, []byte) (any, error)
}

var operations = map[string]operation{
	"catalog":    operationOf(listCatalog),
	"learn":      operationOf(learnAndView),
	"suit":       operationOf(suit),
	"trial":      operationOf(trial),
	"dispute":    operationOf(dispute),
	"steps":      operationOf(listSteps),
	"step":       operationOf(showStep),
	"read":       operationOf(readSource),
	"view":       operationOf(viewSaved),
	"explore":    operationOf(explore),
	"test":       operationOf(testSaved),
	"run":        operationOf(runSaved),
	"file":       operationOf(fileWitness),
	"remove":     operationOf(removeLines),
	"import":     operationOf(importFile),
	"exports":    operationOf(listExports),
	"export":     operationOf(exportFile),
	"rename":     operationOf(rename),
	"name":       operationOf(applyNames),
	"draw":       operationOf(drawOn),
	"reading":    operationOf(showReading),
	"form":       operationOf(recognise),
	"forms":      operationOf(listForms),
	"compare":    operationOf(contrast),
	"learnerFor": operationOf(learnerFor),
	"set":        operationOf(readSet),
	"match":      operationOf(matchAnswers),
	"pose":       operationOf(pose),
	"grade":      operationOf(Grade),
	"total":      operationOf(total),
	"ask":        operationOf(askTarget),
	"vet":        operationOf(vet),
	"share":      operationOf(Share),
	"open":       operationOf(open),

	"upgradeDraft": operationOf(upgradeDraft),
	"upgradeSet":   operationOf(upgradeSet),
}

func operationOf[Request, Response any](f func(engine.Host, Request) (*Response, error)) operation {
	run := func(host engine.Host, body []byte) (any, error) {
		var request Request
		if err := json.Unmarshal(body, &request); err != nil {
			return nil, &engine.Fault{Kind: engine.Internal, Message: "the request is malformed: " + err.Error()}
		}
		return f(host, request)
	}
	return operation{reflect.TypeFor[Request](), reflect.TypeFor[Response](), run}
}

// Serve answers one request, given as JSON. The body is the operation's
// response if ok is set, and otherwise an [engine.Fault]. Requests may overlap.
func Serve(name string, request []byte, host engine.Host) (body []byte, ok bool) {
	defer func() {
		if cause := recover(); cause != nil {
			body, ok = Encode(&engine.Fault{
				Kind: engine.Internal, Message: fmt.Sprintf("this is a bug in Gramfold: %v", cause),
			}), false
		}
	}()
	op, known := operations[name]
	if !known {
		return Encode(&engine.Fault{Kind: engine.Internal, Message: fmt.Sprintf("there is no operation %q", name)}), false
	}
	response, err := op.run(host, request)
	if err != nil {
		return Encode(engine.FaultOf(err)), false
	}
	return Encode(response), true
}

// Encode returns the JSON of the message that a pointer points to, with no null for a list.
func Encode(message any) []byte {
	fillNil(reflect.ValueOf(message))
	body, err := json.Marshal(message)
	if err != nil {
		panic(err) // Only a NaN could do it.
	}
	return body
}

// fillNil makes the nil slices of a message empty, so that the page never gets
// null for a list. No message type is recursive, which bounds the depth.
func fillNil(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		fillNil(v.Elem())
	case reflect.Slice:
		if v.IsNil() {
			v.Set(reflect.MakeSlice(v.Type(), 0, 0))
		}
		for i := range v.Len() {
			fillNil(v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			field := v.Field(i)
			omitted := field.Kind() == reflect.Slice && field.IsNil() && strings.Contains(v.Type().Field(i).Tag.Get("json"),
				",omit")
			if field.CanSet() && !omitted {
				fillNil(field)
			}
		}
	}
}
