package server

import (
	"context"
	"errors"
	"net/http"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/singleflight"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/draw"
	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/link"
	"github.com/gramfold/gramfold/core/model"
)

// The limits of a picture. Past these sizes no label can be read in a README,
// and a layout takes seconds.
const (
	maxNodes    = 150
	maxEdges    = 600
	maxTyped    = 128 << 10 // reading spends no budget
	maxDOT      = 128 << 10
	maxSVG      = 512 << 10
	figureWork  = 1 << 24
	drawingTime = 10 * time.Second
	maxDrawings = 2
	// keptPictures bounds the cache to 128 MB at worst, and about 2 MB as a rule.
	keptPictures = 256
	// keptRefusal is short, since a layout may have run out of time on a busy machine.
	keptRefusal = 5 * time.Minute
)

// aDay suits what a later release may answer differently.
const aDay = "public, max-age=86400"

// picturePolicy would stop a script even if a label could smuggle one in.
const picturePolicy = "default-src 'none'; style-src 'unsafe-inline'; sandbox"

// A drawing is a link's picture, or why it has none.
type drawing struct {
	file    *asset
	refused *Refusal
	made    time.Time
}

// pictures draws each link once, however many ask for it together.
type pictures struct {
	kept    *lru.Cache[string, drawing]
	flights singleflight.Group
	drawing slots
}

func newPictures() *pictures {
	kept, _ := lru.New[string, drawing](keptPictures) // The size is positive.
	return &pictures{kept: kept, drawing: make(slots, maxDrawings)}
}

func (p *pictures) recall(id string) (drawing, bool) {
	d, ok := p.kept.Get(id)
	return d, ok && (d.refused == nil || time.Since(d.made) < keptRefusal)
}

func (s *server) picture(w http.ResponseWriter, r *http.Request, id string) error {
	d, ok := s.pictures.recall(id)
	if ok && s.deleted(id) {
		s.pictures.kept.Remove(id)
		ok = false
	}
	if !ok {
		fragment, err := s.find(r.Context(), id)
		if err != nil {
			return err
		}
		if err := s.allowances.spend(s.Client(r), 1); err != nil {
			return err
		}
		// Others may be waiting for the picture when this client leaves.
		ctx := context.WithoutCancel(r.Context())
		made, err, _ := s.pictures.flights.Do(id, func() (any, error) { return s.drawOnce(ctx, id, fragment) })
		if err != nil {
			return err
		}
		d, _ = made.(drawing)
	}
	if d.refused != nil {
		return d.refused
	}
	w.Header().Set("Content-Security-Policy", picturePolicy)
	d.file.ServeHTTP(w, r)
	return nil
}

// drawOnce keeps what follows from the link itself. Its error is one that may pass.
func (s *server) drawOnce(ctx context.Context, id, fragment string) (drawing, error) {
	if d, ok := s.pictures.recall(id); ok {
		return d, nil
	}
	if s.Draw == nil {
		return drawing{}, Refuse(http.StatusNotImplemented, "This server draws no pictures.")
	}
	if err := s.pictures.drawing.take(ctx); err != nil {
		return drawing{}, err
	}
	defer s.pictures.drawing.release()
	d := drawing{made: time.Now()}
	if svg, err := s.svg(ctx, fragment); err == nil {
		d.file = newAsset("image/svg+xml", aDay, svg)
	} else if !errors.As(err, &d.refused) {
		return d, Refuse(http.StatusInternalServerError,
			"The server could not draw the picture. Open the link to see it.").Because(err)
	}
	s.pictures.kept.Add(id, d)
	return d, nil
}

func (s *server) svg(ctx context.Context, fragment string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, drawingTime)
	defer cancel()
	dot, err := dotOf(budget.New(figureWork, ctx.Err), fragment)
	if err != nil {
		return nil, err
	}
	svg, err := s.Draw(ctx, dot)
	if errors.Is(err, context.DeadlineExceeded) || len(svg) > maxSVG {
		return nil, tooLargeToDraw()
	}
	return svg, err
}

func tooLargeToDraw() error {
	return Refuse(http.StatusUnprocessableEntity,
		"This model is too large for the server, which draws at most %d states and %d edges, in %v. Open the link to see it.",
		maxNodes, maxEdges, drawingTime)
}

// dotOf writes the figure of a link's model. Even a model typed in DOT is read
// and written afresh, so Graphviz sees no attribute of the client's.
func dotOf(b *budget.Budget, fragment string) (string, error) {
	state, err := link.DecodeWithin(fragment, MaxInflated)
	if err != nil {
		return "", err
	}
	m, err := modelOf(state)
	if err != nil {
		return "", err
	}
	figure, err := draw.Model(b, m, draw.OptionsOf(state.View))
	switch {
	case b.Err() != nil || errors.Is(err, budget.ErrExhausted):
		return "", tooLargeToDraw()
	case err != nil:
		return "", Refuse(http.StatusUnprocessableEntity, "%s", Sentence(err))
	case len(figure.Nodes) > maxNodes || len(figure.Edges) > maxEdges:
		return "", tooLargeToDraw()
	}
	dot := figure.DOT()
	if len(dot) > maxDOT {
		return "", tooLargeToDraw()
	}
	return dot, nil
}

func modelOf(state link.State) (m model.Model, err error) {
	switch {
	case state.Model != nil:
		m, err = format.ReadJSON(string(state.Model))
	case state.Source != nil && len(state.Source.Text) > maxTyped:
		return nil, tooLargeToDraw()
	case state.Source != nil:
		m, err = format.Read(state.Source.Format, state.Source.Text, state.Reader)
	default:
		return nil, Refuse(http.StatusUnprocessableEntity,
			"This link holds no model, so it has no picture. Share it again once the learner has finished.")
	}
	if err != nil {
		return nil, Refuse(http.StatusUnprocessableEntity, "This link's model cannot be read. Open the link to see why.")
	}
	return m, nil
}
