/** Common given names of the countries that file most patents. They tell "Meier, Hans" from "Hans Meier, Baden". */
export const GIVEN_NAMES =
  `Aaron Achim Adam Adolf Adrian Akihiro Akio Akira Alain Alan Albert Alberto Aldo Alejandro Alessandro Alex
  Alexander Alexandra Alexandre Alfons Alfonso Alfred Alfredo Ali Alice Allan Allen Alois Amit Amy Ana Anders André Andrea Andreas
  Andrej Andrew Angela Angelo Anil Anja Ann Anna Anne Anthony Antoine Anton Antonio Armin Arnaud Arne Arnold Arthur Atsushi August
  Axel Barbara Barry Beat Ben Bengt Benjamin Benoît Bernard Bernd Bernhard Bertrand Birgit Björn Bo Boris Bradley Brent Brett Brian
  Brigitte Bruce Bruno Bryan Carl Carlo Carlos Carmen Carol Caroline Carsten Catherine Charles Chris Christian Christina Christine
  Christof Christoph Christophe Christopher Claire Claude Claudia Claudio Claus Clifford Colin Cornelis Craig Curtis Daisuke Dale
  Dan Daniel Daniele Darren David Davide Dean Deborah Denis Dennis Derek Detlef Diane Didier Diego Dieter Dietmar Dietrich Dirk
  Dominik Dominique Donald Dong Douglas Earl Eberhard Edgar Edmund Edoardo Édouard Eduard Eduardo Edward Edwin Egon Eiji Elena
  Elisabeth Elizabeth Elmar Emil Émile Emilio Emily Emmanuel Enrico Enrique Enzo Eric Erich Erik Ernest Ernst Erwin Étienne Eugen
  Eugene Eva Fabio Fabrice Fabrizio Federico Felix Ferdinand Fernando Filippo Florian Francesco Francis Francisco Franck Franco
  François Françoise Frank Franz Fred Frédéric Frederick Friedrich Fritz Gabriel Gabriele Gary Gaston Geoffrey Georg George Georges
  Gerald Gérard Gerd Gerhard Gernot Giacomo Giancarlo Gianfranco Gianni Gilbert Gilles Giorgio Giovanni Giulio Giuseppe Glenn
  Gordon Gottfried Graham Gregor Gregory Guido Guillaume Gunnar Günter Günther Gustav Guy Hans Hanspeter Hansjörg Harald Harold
  Harry Hartmut Heiko Heinrich Heinz Helen Helmut Hendrik Henning Henri Henrik Henry Herbert Herman Hermann Hervé Hideaki Hideki
  Hideo Hiroaki Hiroki Hiroshi Hiroyuki Hitoshi Holger Hong Horst Howard Hubert Hugh Hugo Hui Hyun Ian Ichiro Igor Ingo Ingrid
  Isabel Isabelle Ivan Jack Jacob Jacques Jae Jakob James Jan Jane Janet Janez Jason Javier Jay Jean Jeff Jeffery Jeffrey Jennifer
  Jens Jeremy Jérôme Jerry Jesús Jian Jin Jing Joachim Jochen Joe Joel Johan Johann Johannes John Jon Jonas Jonathan Jong Jordi
  Jörg Jorge José Josef Joseph Joshua Juan Judith Julia Julian Julie Julien Jun Jürg Jürgen Justin Kai Karen Karin Karl Karsten
  Katsumi Kazuhiro Kazuo Keiji Keith Ken Kenichi Kenji Kenneth Kevin Kiyoshi Klaus Koichi Koji Konrad Kurt Kyle Larry Lars Laura
  Laurent Lawrence Lei Leo Leon Leonard Leslie Linda Lisa Lloyd Lorenzo Lothar Louis Luc Luca Luciano Lucien Ludwig Luigi Luis
  Lukas Lutz Magnus Makoto Malcolm Manfred Manuel Marc Marcel Marcello Marco Marcus Margaret Maria Marie Marina Mario Mark Marko
  Markus Martin Martina Marvin Mary Masahiro Masaki Masao Masaru Masashi Masayuki Massimiliano Massimo Mathias Mats Matteo Matthew
  Matthias Maurice Maurizio Mauro Max Melvin Michael Michel Michele Miguel Mikael Mike Min Ming Minoru Mohamed Monika Nancy Naoki
  Nathalie Nathan Neil Nicholas Nicola Nicolas Nicole Niels Nigel Nikolaus Nils Nina Norbert Norman Olaf Ole Oliver Olivier Osamu
  Oscar Oskar Otto Pablo Paolo Pascal Patrice Patricia Patrick Paul Pavel Pedro Per Peter Petra Philip Philipp Philippe Phillip
  Pierre Pieter Pietro Piotr Rafael Rainer Rajesh Ralf Ralph Ramón Randall Raphael Ravi Raymond Reiner Reinhard Reinhold Renato
  René Reto Riccardo Richard Robert Roberto Robin Rodney Roger Roland Rolf Roman Ron Ronald Roy Rüdiger Rudolf Russell Ruth Ryan
  Sabine Salvatore Samuel Sandra Sang Sanjay Sara Sarah Satoshi Scott Sean Sebastian Sébastien Seiji Serge Sergei Sergio Shigeru
  Shinichi Shinji Siegfried Silvia Simon Simone Sophie Stanley Stefan Stefano Steffen Stephan Stéphane Stephen Steve Steven Stuart
  Sung Susan Susanne Sven Sylvain Sylvie Tadashi Takashi Takayuki Takeshi Terry Tetsuya Theo Theodor Theodore Thierry Thomas
  Thorsten Tim Timothy Tobias Todd Tom Tony Torsten Toru Toshio Udo Ueli Ulf Ulrich Umberto Urs Ursula Uwe Victor Viktor Vincent
  Vincenzo Vittorio Vladimir Volker Walter Warren Wayne Wei Werner Wilfried Wilhelm Willem Willi William Willy Winfried Wolfgang
  Xavier Yan Yasuhiro Yasuo Yong Yoshiaki Yoshihiro Yoshio Young Yu Yuji Yutaka Yves`.split(/\s+/);
