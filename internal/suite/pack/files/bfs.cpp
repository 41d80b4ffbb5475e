// A right solution: a breadth-first search.
{{reader}}
void answer(const Maze &maze, int number) {
    int moves = maze.least_moves();
    (void)number;
    if (moves >= 0) {
        std::cout{{print escaped}} << '\n';
    } else {
        std::cout{{print trapped}} << '\n';
    }
}

}  // namespace

int main() { for_each_maze(answer); }
