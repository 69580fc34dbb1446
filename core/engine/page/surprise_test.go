package page

import (
	"math"
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/engine"
	"github.com/gramfold/gramfold/core/link"
)

func orders(t *testing.T) LearnResponse {
	t.Helper()
	var request engine.LearnRequest
	request.Learner = "alergia"
	request.Examples = strings.Repeat("order pay ship\n", 90) + strings.Repeat("order cancel\n", 9) + "order pay refund\n"
	return call[LearnResponse](t, engine.Host{}, "learn", request)
}

func TestAVerdictSaysHowSurprisingItsLineIsAndWhere(t *testing.T) {
	request := TestRequest{Model: orders(t).Candidates[0].Model, Text: "order pay ship\norder cancel\norder ship"}
	verdicts := call[TestResponse](t, engine.Host{}, "test", request).Verdicts
	usual, rare, wrong := verdicts[0].Surprise, verdicts[1].Surprise, verdicts[2].Surprise
	if math.Abs(rare.Bits+math.Log2(0.09)) > 0.5 || usual.Bits > rare.Bits || rare.Bits > wrong.Bits || wrong.Worst != 1 {
		t.Errorf("the surprises are %+v, %+v and %+v", usual, rare, wrong)
	}
	run := call[RunResponse](t, engine.Host{}, "run", RunRequest{TestRequest: request, Line: 3})
	if run.Report.Surprise.Reason != wrong.Reason {
		t.Errorf("the run says %q, and the verdict %q", run.Report.Surprise.Reason, wrong.Reason)
	}
}

func TestALinkKeepsWhichEdgesAreHidden(t *testing.T) {
	model := orders(t).Candidates[0].Model
	for hide, hidden := range map[string]bool{"0.5": true, "0": false, "NaN": false, "7": false} {
		state := link.State{View: map[string]string{"hide": hide}}
		shared := call[ShareResponse](t, engine.Host{}, "share", ShareRequest{State: state, Model: model})
		opened := call[OpenResponse](t, engine.Host{}, "open", OpenRequest(shared))
		if traffic := opened.View.Figure.Traffic; traffic.HiddenEdges > 0 != hidden {
			t.Errorf("with %s, the traffic is %+v", hide, traffic)
		}
	}
}
