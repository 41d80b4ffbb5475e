// Input validator: exits with 42 for the exact format, and 43 for anything else.
{{reader}}
long long cells = 0;

void check(const Maze &maze, int) {
    require((cells += maze.open.size()) <= kMaxCells, "there are too many cells");
    require(kSameCell || maze.index(maze.start) != maze.index(maze.exit), "the start is the exit");
    require(!kReachable || maze.least_moves() >= 0, "no route leads to the exit");
    for (int cell = 0; kBorder && cell < int(maze.open.size()); cell++) {
        for (int axis = kFirstAxis; axis < 3; axis++) {
            int place = maze.coordinate(cell, axis);
            require(!maze.open[cell] || (place > 0 && place < maze.side[axis] - 1), "the edge must be rock");
        }
    }
}

}  // namespace

int main() {
    for_each_maze(check);
    return 42;
}
