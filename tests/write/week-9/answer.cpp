// SECRET: this stands for the answer.
