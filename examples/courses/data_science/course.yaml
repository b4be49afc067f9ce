title: Data science lab
libraries: [pandas, sklearn, matplotlib]
