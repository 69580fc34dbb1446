package engine

import (
	"cmp"

	"github.com/gramfold/gramfold/core/catalog"
	"github.com/gramfold/gramfold/core/format/samples"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/unification"
)

// prepareAuto reads a request for no learner in particular, and plans which to try.
func (j *Job) prepareAuto(host Host, request LearnRequest, oracle Oracle) (err error) {
	in := catalog.Input{Lexicon: request.Settings[unification.Lexicon.Name]}
	switch {
	case oracle.Writer != nil:
		in.Teacher = catalog.Machine
	case oracle.Source != nil:
		in.Teacher = catalog.Program
	case request.Teacher != nil:
		in.Teacher = catalog.Person
	}
	if request.Teacher == nil {
		j.Sample, in.Reader, err = readSample(request, in.Teacher != catalog.NoTeacher)
	} else {
		err = j.read(host, request)
	}
	if err != nil {
		return err
	}
	if j.Target != nil {
		in.Teacher = catalog.TeacherOf(host.Budget(catalog.AttemptWork), j.Target)
	}
	if in.Reader != nil {
		in.Reading = "The lines look like data and not sentences, so each character is a symbol."
	} else if in.Teacher == catalog.NoTeacher && request.Reader["prose"] == "" {
		if prose, change := samples.AsProse(j.Sample, request.Examples, request.CounterExamples); prose != nil {
			j.Sample, in.Reader = prose, map[string]string{"prose": "on"}
			in.Reading = "They are read as prose, so " + change + "."
		}
	}
	in.Sample, in.Target = j.Sample, j.Target
	if in, err = in.Allowing(request.Settings[learn.Errors.Name]); err != nil {
		return err
	}
	j.Selection = &catalog.Selection{Input: in, Plan: catalog.Plan(in), Budget: host.Budget, Poll: host.poll}
	j.Selection.Picked = func(pick *catalog.Recommendation) { j.Pick = pick }
	j.Selection.Start = func(l learn.Learner, pick *catalog.Recommendation, task learn.Task) (*learn.Result, error) {
		next := &Job{Learner: l, Task: learn.Task{Sample: task.Sample}}
		if l.Needs.Membership { // Each learner gets a fresh teacher, of the kind that it needs.
			request.Learner = l.ID
			var err error
			if next, err = Prepare(host, request, oracle); err != nil {
				return nil, err
			}
		}
		next.Settings, next.Budget, next.Listen, next.Report = task.Settings, task.Budget, task.Listen, task.Report
		next.Haste, next.Retold = task.Haste, j.Retold
		j.Pick, j.active = pick, next
		return next.Run()
	}
	return nil
}

// Active returns the job of the learner that auto is trying, or tried last. Without one it returns j.
func (j *Job) Active() *Job { return cmp.Or(j.active, j) }
