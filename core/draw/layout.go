package draw

import (
	"encoding/xml"
	"errors"
	"io"
	"math"
	"strconv"
	"strings"
)

// A Point is a place in a picture, in points from its top left.
type Point struct{ X, Y float64 }

// A Layout says where Graphviz put the parts of a figure, by their IDs.
type Layout struct {
	Centres map[string]Point // of nodes
	// Curves holds each edge as Bézier curves: a start, then three points for each.
	Curves map[string][]Point
	// Boxes holds the top left and the bottom right corner of each group.
	Boxes map[string][2]Point
}

// Layout reads the places of the figure's parts from its SVG.
func (f *Figure) Layout(svg string) (Layout, error) {
	shapes, err := firstShapes(svg)
	if err != nil {
		return Layout{}, err
	}
	layout := Layout{map[string]Point{}, map[string][]Point{}, map[string][2]Point{}}
	corner := Point{math.Inf(1), math.Inf(1)}
	for _, n := range f.Nodes {
		if len(shapes[n.ID]) == 0 {
			return Layout{}, errors.New("the picture lacks the state " + n.Label)
		}
		low, high := bounds(shapes[n.ID])
		centre := Point{(low.X + high.X) / 2, (low.Y + high.Y) / 2}
		layout.Centres[n.ID], corner = centre, Point{min(corner.X, centre.X), min(corner.Y, centre.Y)}
	}
	for id, p := range layout.Centres {
		layout.Centres[id] = p.minus(corner)
	}
	for _, e := range f.Edges {
		for _, p := range shapes[e.ID] {
			layout.Curves[e.ID] = append(layout.Curves[e.ID], p.minus(corner))
		}
	}
	for _, g := range f.Groups {
		if outline := shapes[g.ID]; len(outline) > 0 {
			low, high := bounds(outline)
			layout.Boxes[g.ID] = [2]Point{low.minus(corner), high.minus(corner)}
		}
	}
	return layout, nil
}

func (p Point) minus(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

func bounds(points []Point) (low, high Point) {
	low, high = points[0], points[0]
	for _, p := range points {
		low, high = Point{min(low.X, p.X), min(low.Y, p.Y)}, Point{max(high.X, p.X), max(high.Y, p.Y)}
	}
	return low, high
}

// firstShapes returns the points of the first shape after each id in an SVG file.
func firstShapes(svg string) (map[string][]Point, error) {
	decoder, shapes, id := xml.NewDecoder(strings.NewReader(svg)), map[string][]Point{}, ""
	for {
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) {
			return shapes, nil
		} else if err != nil {
			return nil, err
		}
		element, _ := token.(xml.StartElement)
		numbers := ""
		for _, attribute := range element.Attr {
			switch attribute.Name.Local {
			case "id":
				id = attribute.Value
			case "cx", "cy", "d", "points":
				numbers += " " + attribute.Value
			}
		}
		if shapes[id] == nil {
			shapes[id] = points(numbers)
		}
	}
}

func points(text string) (all []Point) {
	fields := strings.FieldsFunc(text, func(r rune) bool { return !strings.ContainsRune("0123456789.-", r) })
	for i := 1; i < len(fields); i += 2 {
		x, errX := strconv.ParseFloat(fields[i-1], 64)
		y, errY := strconv.ParseFloat(fields[i], 64)
		if errX == nil && errY == nil {
			all = append(all, Point{x, y})
		}
	}
	return all
}
