package views

// Rect is a part of the screen.
type Rect struct{ X, Y, Width, Height int }

// Has reports whether a cell is in the rectangle.
func (r Rect) Has(x, y int) bool {
	return r.X <= x && x < r.X+r.Width && r.Y <= y && y < r.Y+r.Height
}

// Beside splits the rectangle into a left part of some width, and the rest.
func (r Rect) Beside(leftWidth int) (left, right Rect) {
	return Rect{r.X, r.Y, leftWidth, r.Height}, Rect{r.X + leftWidth, r.Y, r.Width - leftWidth, r.Height}
}

// Above splits the rectangle into a lower part of some height, and the rest above it.
func (r Rect) Above(lowerHeight int) (upper, lower Rect) {
	upperHeight := r.Height - lowerHeight
	return Rect{r.X, r.Y, r.Width, upperHeight}, Rect{r.X, r.Y + upperHeight, r.Width, lowerHeight}
}
