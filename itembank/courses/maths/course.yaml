# The head of the course. Each strand has a folder of its id, with a file for each topic.
format: 1
id: maths
name: Mathematics, ages 9 to 14

proficiencies:
- {id: number, name: Number}
- {id: fractions, name: Fractions and decimals}
- {id: ratio, name: Ratio and percentages}
- {id: algebra, name: Algebra}
- {id: geometry, name: Geometry and measures}
- {id: statistics, name: Statistics and probability}

assessments:
- {id: whole_course, name: 'Mathematics: the whole course'}
