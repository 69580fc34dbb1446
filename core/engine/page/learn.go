package page

import (
	"cmp"
	"errors"
	"time"

	"github.com/gramfold/gramfold/core/catalog"
	"github.com/gramfold/gramfold/core/draw"
	"github.com/gramfold/gramfold/core/engine"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/statement"
)

// A response holds at most this many candidates, and stops adding them at this
// many bytes. Nobody pages further; the command line lists them all.
const (
	maxCandidates     = 500
	maxCandidateBytes = 4 << 20
)

// membersControl is the page's name for how many members a target presents.
const membersControl = "Members"

// progressEvery is the least time between two reports, and before the first:
// a run that ends sooner feels instant. The first result does not wait for it.
const progressEvery = 100 * time.Millisecond

// bestEvery is the least time between two results of one run. A typed sample has its last answer sooner, so its
// picture changes at most once after the first.
const bestEvery = 2 * time.Second

// maxStated is more runners-up than a page has room for.
const maxStated = 8

func learnAndView(host engine.Host, asked LearnAndViewRequest) (*LearnResponse, error) {
	request := asked.LearnRequest
	job, err := engine.Prepare(host, request, engine.Oracle{})
	if err != nil {
		return nil, err
	}
	r := &run{host: host, job: job, options: request.Draw, shown: asked.Shown, due: time.Now().Add(progressEvery)}
	if host.Progress != nil {
		job.Report = r.report
	}
	result, err := job.Run()
	if q, ok := errors.AsType[*engine.Question](err); ok && q.Hypothesis != nil {
		r.question, result, err = q, learn.Found(q.Hypothesis), nil
	}
	if err != nil {
		fault := engine.FaultOf(job.ExplainPresented(err, membersControl))
		fault.Sample, fault.Pick = job.Summary(), job.Pick
		if fault.Question != nil {
			job.Estimate(host, fault.Question)
		}
		return nil, fault
	}
	response, err := r.respond(result)
	if err == nil {
		rememberPick(job, pickMemo{request: memoKey(request), of: response.Candidates[0].Model})
	}
	return response, err
}

// A run turns what one learner finds into messages.
type run struct {
	host     engine.Host
	job      *engine.Job
	options  draw.Options
	best     *learn.Result    // found, but not yet sent
	shown    string           // the model on show, until the first result is sent
	bestDue  time.Time        // of the next result
	due      time.Time        // of the next report
	question *engine.Question // about the result
}

func (r *run) report(p learn.Progress) {
	if p.Best != nil {
		r.best = p.Best()
	}
	start := time.Now()
	sendsBest := r.best != nil && start.After(r.bestDue)
	if !sendsBest && start.Before(r.due) {
		return
	}
	progress := &Progress{Text: p.Text, Done: p.Done}
	if sendsBest {
		if r.shownStands() {
			progress.Stands = r.job.Summary()
		} else {
			// If this fails, the run's own response will say why.
			progress.Best, _ = r.respond(r.best)
			r.best = nil
		}
		r.shown, r.bestDue = "", time.Now().Add(max(bestEvery, 4*time.Since(start)))
	}
	r.host.Progress(Encode(progress))
	// Reports take at most a fifth of the run.
	r.due = time.Now().Add(max(progressEvery, 4*time.Since(start)))
}

// shownStands reports whether the model on show answers a sample of strings as well as the best so far does.
func (r *run) shownStands() bool {
	sample := r.job.Sample
	if r.shown == "" || sample == nil || sample.Outputs != nil {
		return false
	}
	language, err := load(r.shown)
	if err != nil || traitsOf(language).Outputs {
		return false
	}
	return catalog.Input{Sample: sample}.Stands(r.host.Budget(partWork), language, r.best.Language())
}

func (r *run) respond(result *learn.Result) (*LearnResponse, error) {
	response := &LearnResponse{
		Sample: *r.job.Summary(), Pick: r.job.Pick, Total: len(result.Candidates),
		Complete: result.Complete, Notes: result.Notes, Stats: result.Stats, Question: r.question,
		Doubt: result.Doubt, Overruled: result.Overruled, Offer: result.Offer,
	}
	if result.HeldOut != nil {
		response.HeldOut = result.HeldOut.String()
	}
	size := 0
	for i, candidate := range result.Candidates[:min(len(result.Candidates), maxCandidates)] {
		saved, err := engine.Save(candidate.Model)
		if err = cmp.Or(err, r.host.Pause()); err != nil {
			return nil, err
		}
		sent := Candidate{Model: saved, Witness: candidate.Witness, Marked: candidate.Marked, Learner: candidate.Learner}
		if candidate.Witness != nil && i <= maxStated {
			if s, _ := statement.Of(r.host.Budget(partWork), candidate.Model); s != nil {
				sent.Statement = s.String()
			}
		}
		response.Candidates = append(response.Candidates, sent)
		size += len(saved)
		if size > maxCandidateBytes {
			break
		}
	}
	// Viewing the saved text, as a link will, gives both the same picture.
	language, err := load(response.Candidates[0].Model)
	if err != nil {
		return nil, err
	}
	view, err := viewOf(r.host, language, r.options, r.job.Sample)
	if err != nil {
		return nil, err
	}
	response.View = *view
	return response, nil
}
