package engine

import (
	"errors"
	"maps"

	"github.com/gramfold/gramfold/core/format/samples"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/word"
)

// keepingDisputes returns a request whose sample may give a string both labels, if its learner may overrule some.
func (r LearnRequest) keepingDisputes() LearnRequest {
	if r.Settings[learn.Errors.Name] != "" {
		reader := map[string]string{samples.Disputes: "keep"}
		maps.Copy(reader, r.Reader)
		r.Reader = reader
	}
	return r
}

// offerErrors adds the option [learn.Errors] to a fault in a request's sample, if that would mend it.
func offerErrors(request LearnRequest, err error) error {
	fault, ok := errors.AsType[*word.Error](err)
	if !ok || fault.Line == 0 || len(fault.Readings) > 0 || request.Settings[learn.Errors.Name] != "" {
		return err
	}
	request.Settings = learn.Settings{learn.Errors.Name: learn.AnyShare}
	if _, other := ReadSample(request); other == nil {
		fault.Readings = []word.Reading{{Option: learn.Errors.Name, Value: learn.AnyShare, Meaning: "allow wrong labels"}}
	}
	return err
}
